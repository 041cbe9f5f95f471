#include "formats/json.h"

#include <algorithm>
#include <charconv>

#include "core/check.h"
#include "core/record.h"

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

}  // namespace

std::optional<bool> Json::AsBool() const {
  if (!present_ || !element_.is_bool()) return std::nullopt;
  return element_.get_bool().value_unsafe();
}

Json Json::operator[](std::string_view key) const {
  simdjson::dom::element member;
  return present_ && element_[key].get(member) == simdjson::SUCCESS ? Json(member) : Json();
}

Json Json::At(std::string_view path) const {
  if (const Json member = (*this)[path]; member || !present_) return member;
  if (path.find('.') == std::string_view::npos) return {};
  std::string pointer = "/";
  pointer += path;
  std::ranges::replace(pointer, '.', '/');
  simdjson::dom::element found;
  return element_.at_pointer(pointer).get(found) == simdjson::SUCCESS ? Json(found) : Json();
}

Json Json::First() const {
  simdjson::dom::element item;
  return present_ && element_.at(0).get(item) == simdjson::SUCCESS ? Json(item) : Json();
}

std::optional<std::uint64_t> Json::AsCount() const {
  std::uint64_t count = 0;
  if (!present_ || element_.get(count) != simdjson::SUCCESS) return std::nullopt;
  return count;
}

std::string_view Json::Digits(std::string& buffer) const {
  const auto count = AsCount();
  buffer = count ? std::to_string(*count) : simdjson::minify(element_);
  return buffer;
}

std::optional<Time> Json::AsTime() const {
  return IsNumber() ? FromEpoch(element_.get_double().value_unsafe()) : ParseTime(Text());
}

JsonParser::JsonParser() : parser_(RawBatch::kLargestRecord) {
  CHECK(parser_.allocate(1 << 16, kDeepestNesting) == simdjson::SUCCESS);
}

simdjson::error_code JsonParser::Parse(std::string_view bytes, Json& root, bool padded) {
  if (bytes.empty()) return simdjson::EMPTY;
  simdjson::dom::element element;
  auto error = parser_.parse(bytes.data(), bytes.size(), !padded).get(element);
  if (error == simdjson::STRING_ERROR) {
    const std::string mended = MendSurrogates(bytes);
    error = parser_.parse(mended).get(element);
  }
  if (error == simdjson::SUCCESS) root = Json(element);
  return error;
}

}  // namespace groundswell::formats
