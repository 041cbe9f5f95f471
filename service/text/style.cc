#include "text/style.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "text/cue_words.h"

namespace groundswell::text {
namespace {

// The mark that a byte gives when it follows a token. That spares reading the whole text again.
constexpr auto kMarkAfter = [] {
  std::array<std::uint8_t, 256> marks{};
  marks['?'] = Style::kQuestion;
  marks['!'] = Style::kExclamation;
  marks[':'] = marks['"'] = Style::kQuoted;
  return marks;
}();

constexpr auto kMarkOfKind = [] {
  std::array<std::uint8_t, 8> marks{};
  marks[static_cast<std::size_t>(TokenKind::kUrl)] = Style::kLink;
  marks[static_cast<std::size_t>(TokenKind::kNumber)] = Style::kNumber;
  marks[static_cast<std::size_t>(TokenKind::kEmoji)] = Style::kAddressed;
  return marks;
}();

std::uint8_t WideMarkOf(std::string_view rest) {
  if (rest.starts_with("？") || rest.starts_with("؟")) return Style::kQuestion;
  if (rest.starts_with("！")) return Style::kExclamation;
  return rest.starts_with("”") || rest.starts_with("»") || rest.starts_with("」") ||
                 rest.starts_with("：")
             ? Style::kQuoted
             : 0;
}

}  // namespace

Style StyleOf(std::string_view text, std::span<const Token> tokens) {
  static const CueWords cue_words;
  unsigned marks = text.starts_with('@') ? Style::kAddressed : 0;
  unsigned capitalised = 0;
  unsigned tags = 0;
  for (const Token& token : tokens) {
    const char first = text[token.offset];
    const std::size_t end = token.offset + token.length;
    const auto next = static_cast<unsigned char>(end < text.size() ? text[end] : ' ');
    capitalised += first >= 'A' && first <= 'Z' ? 1 : 0;
    tags += first == '#' || first == '$' || token.kind == TokenKind::kMention ? 1 : 0;
    marks |= kMarkOfKind[static_cast<std::size_t>(token.kind)] |
             (token.kind == TokenKind::kAddressee ? 0 : kMarkAfter[next]) |
             (first == '#' ? Style::kTagged : 0) |
             cue_words.MarksOf(token.hash);
    if (next >= 0x80) marks |= WideMarkOf(text.substr(end));
  }
  const auto capped = [](std::size_t count) {
    return static_cast<std::uint8_t>(std::min<std::size_t>(count, 255));
  };
  return {static_cast<std::uint16_t>(marks), capped(tokens.size()), capped(capitalised),
          capped(tags)};
}

}  // namespace groundswell::text
