#include "ingest/json_mending.h"

#include <algorithm>
#include <charconv>

#include "ingest/framing/cutter.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kEscapeLength = 6;
constexpr std::size_t kSafeDigits = 18;

// The top six bits of the "\uXXXX" at `at`: 0xD800 for a first half, 0xDC00 for a second.
unsigned SurrogateBitsAt(std::string_view json, std::size_t at) {
  if (at + kEscapeLength > json.size() || json.substr(at, 2) != "\\u") return 0;
  unsigned unit = 0;
  std::from_chars(&json[at + 2], &json[at] + kEscapeLength, unit, 16);
  return unit & 0xFC00U;
}

// Each of these appends the piece that starts at `at`, and returns its length.
std::size_t CopyEscape(std::string_view json, std::size_t at, std::string& out) {
  const unsigned bits = SurrogateBitsAt(json, at);
  const bool paired = bits == 0xD800 && SurrogateBitsAt(json, at + kEscapeLength) == 0xDC00;
  if (!paired && (bits == 0xD800 || bits == 0xDC00)) {
    out += "\\ufffd";
    return kEscapeLength;
  }
  const std::size_t length = paired ? 2 * kEscapeLength : 2;
  out += json.substr(at, length);
  return length;
}

std::size_t CopyBareValue(std::string_view json, std::size_t at, std::string& out) {
  const std::size_t end = std::max(json.find_first_of("\"{}[],: \t\r\n", at), at + 1);
  const std::string_view value = json.substr(at, end - at);
  if (value == "NaN" || value == "Infinity" || value == "-Infinity") {
    out += "null";
  } else if (value.size() > kSafeDigits &&
             value.find_first_not_of("-0123456789") == std::string_view::npos) {
    out.append("\"").append(value).append("\"");
  } else {
    out += value;
  }
  return value.size();
}

}  // namespace

std::optional<std::string> MendJson(std::string_view json) {
  const std::size_t start = json.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  if (json.find_first_of("{[", start) != json.find_first_not_of(" \t\r\n", start))
    return std::nullopt;
  std::string mended;
  bool in_string = false;
  for (std::size_t at = start; at < json.size();) {
    if (in_string && json[at] == '\\') {
      at += CopyEscape(json, at, mended);
    } else if (in_string || json[at] == '"') {
      in_string = in_string != (json[at] == '"');
      mended += json[at++];
    } else {
      at += CopyBareValue(json, at, mended);
    }
  }
  if (mended == json) return std::nullopt;
  return mended;
}

}  // namespace groundswell::ingest
