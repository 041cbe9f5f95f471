#include "ingest/json.h"

#include <algorithm>
#include <cmath>

#include "core/check.h"
#include "core/raw_batch.h"
#include "ingest/json_mending.h"

namespace groundswell::ingest {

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

Json Json::Item(std::size_t index) const {
  simdjson::dom::element item;
  return present_ && element_.at(index).get(item) == simdjson::SUCCESS ? Json(item) : Json();
}

Json Json::Unwrapped() const {
  constexpr std::string_view kWrappers[] = {"$date",         "$oid",   "$numberLong", "$numberInt",
                                            "$numberDouble", "string", "long",        "int"};
  if (!IsObject()) return *this;
  const simdjson::dom::object members = element_.get_object().value_unsafe();
  if (members.size() != 1 || std::ranges::count(kWrappers, members.begin().key()) == 0)
    return *this;
  return Json(members.begin().value()).Unwrapped();
}

std::optional<std::uint64_t> Json::AsCount() const {
  std::uint64_t count = 0;
  if (!present_ || element_.get(count) != simdjson::SUCCESS) return std::nullopt;
  return count;
}

std::string_view Json::Digits(std::string& buffer) const {
  constexpr double kExactBelow = 0x1p53;
  auto count = AsCount();
  // Data frames write whole numbers as 12.0.
  if (const double real = element_.get_double().value_unsafe();
      !count && real >= 0 && real < kExactBelow && real == std::floor(real)) {
    count = static_cast<std::uint64_t>(real);
  }
  buffer = count ? std::to_string(*count) : simdjson::minify(element_);
  return buffer;
}

std::optional<Time> Json::AsTime() const {
  return IsNumber() ? FromEpoch(element_.get_double().value_unsafe()) : ParseTime(Text());
}

JsonParser::JsonParser() : parser_(RawBatch::kLargestRecord) {
  CHECK(parser_.allocate(1 << 16, kDeepestNesting + 1) == simdjson::SUCCESS);
}

simdjson::error_code JsonParser::Parse(std::string_view bytes, Json& root, bool padded) {
  if (bytes.empty()) return simdjson::EMPTY;
  simdjson::dom::element element;
  auto error = parser_.parse(bytes.data(), bytes.size(), !padded).get(element);
  if (error != simdjson::SUCCESS) {
    if (const auto mended = MendJson(bytes)) error = parser_.parse(*mended).get(element);
  }
  if (error == simdjson::SUCCESS) root = Json(element);
  return error;
}

}  // namespace groundswell::ingest
