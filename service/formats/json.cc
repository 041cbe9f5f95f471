#include "formats/json.h"

#include <charconv>

namespace groundswell::formats {
namespace {

constexpr std::size_t kEscapeLength = 6;

// The top six bits of the "\uXXXX" at `at`: 0xD800 for a first half, 0xDC00 for a second.
unsigned SurrogateBitsAt(std::string_view json, std::size_t at) {
  if (at + kEscapeLength > json.size() || json.substr(at, 2) != "\\u") return 0;
  unsigned unit = 0;
  std::from_chars(&json[at + 2], &json[at] + kEscapeLength, unit, 16);
  return unit & 0xFC00U;
}

}  // namespace

std::optional<bool> Json::AsBool() const {
  if (!present_ || !element_.is_bool()) return std::nullopt;
  return element_.get_bool().value_unsafe();
}

Json Json::operator[](std::string_view key) const {
  simdjson::dom::element member;
  return present_ && element_[key].get(member) == simdjson::SUCCESS ? Json(member) : Json();
}

std::string_view Json::TextOrNumber(std::string& buffer) const {
  if (!IsNumber()) return Text();
  buffer = simdjson::minify(element_);
  return buffer;
}

std::optional<Time> Json::AsTime() const {
  return IsNumber() ? FromEpoch(element_.get_double().value_unsafe()) : ParseTime(Text());
}

std::string MendSurrogates(std::string_view json) {
  std::string mended(json);
  for (std::size_t at = json.find('\\'); at < json.size(); at = json.find('\\', at + 2)) {
    const unsigned bits = SurrogateBitsAt(json, at);
    if (bits == 0xD800 && SurrogateBitsAt(json, at + kEscapeLength) == 0xDC00) {
      at += kEscapeLength;
    } else if (bits == 0xD800 || bits == 0xDC00) {
      mended.replace(at, kEscapeLength, "\\ufffd");
    }
  }
  return mended;
}

}  // namespace groundswell::formats
