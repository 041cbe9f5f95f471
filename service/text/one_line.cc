#include "text/one_line.h"

#include "text/characters.h"

namespace groundswell::text {
namespace {

bool SteersText(char32_t code) {
  return code <= U' ' || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string OneLine(std::string_view text, std::size_t most_characters) {
  std::string line;
  for (std::size_t at = 0, count = 0; at < text.size(); ++count) {
    if (count == most_characters) return line + "…";
    const Character next = CharacterAt(text, at);
    if (next.code == U'\uFFFD') {
      line += "\uFFFD";  // It may stand for bytes that are not UTF-8.
    } else if (!SteersText(next.code)) {
      line += text.substr(at, next.end - at);
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
    at = next.end;
  }
  return line;
}

std::string Shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && IsContinuation(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)).append("…");
}

}  // namespace groundswell::text
