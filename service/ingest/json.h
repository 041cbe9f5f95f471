#pragma once
#include <simdjson.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/time.h"

namespace groundswell::ingest {

// A parsed JSON value that may be missing, so that formats can follow a path without a check at
// each step. Valid until its parser reads the next record.
class Json {
 public:
  Json() = default;
  explicit Json(simdjson::dom::element element) : element_(element), present_(true) {}

  // False if it is missing or null.
  explicit operator bool() const { return present_ && !element_.is_null(); }
  [[nodiscard]] bool IsObject() const { return present_ && element_.is_object(); }
  [[nodiscard]] bool IsArray() const { return present_ && element_.is_array(); }
  [[nodiscard]] bool IsString() const { return present_ && element_.is_string(); }
  [[nodiscard]] bool IsNumber() const { return present_ && element_.is_number(); }
  [[nodiscard]] std::optional<bool> AsBool() const;
  [[nodiscard]] std::optional<std::uint64_t> AsCount() const;

  Json operator[](std::string_view key) const;
  // The member of this name or, failing that, the end of a path such as "user.names.0".
  [[nodiscard]] Json At(std::string_view path) const;
  // Of an array.
  [[nodiscard]] Json First() const { return Item(0); }
  [[nodiscard]] Json Second() const { return Item(1); }
  [[nodiscard]] Json Or(Json other) const { return *this ? *this : other; }

  // What Mongo's {"$date": …} and their like hold, or Avro's {"string": …}. Else itself.
  [[nodiscard]] Json Unwrapped() const;
  [[nodiscard]] bool IsScalar() const { return IsString() || IsNumber(); }

  // Empty unless it is a string.
  [[nodiscard]] std::string_view Text() const {
    return IsString() ? element_.get_string().value_unsafe() : std::string_view();
  }
  // A string, or a number as it is written in `buffer`.
  std::string_view TextOrNumber(std::string& buffer) const {
    return IsNumber() ? Digits(buffer) : Text();
  }
  [[nodiscard]] std::optional<Time> AsTime() const;
  // As JSON on one line. Requires one that is there.
  [[nodiscard]] std::string Minified() const { return simdjson::minify(element_); }

  // Calls `visit(Json)` for each item of an array, or `visit(key, Json)` for each member of an
  // object. Any other value has none.
  template <typename Visit>
  void ForEachItem(Visit visit) const {
    if (!IsArray()) return;
    const simdjson::dom::array items = element_.get_array().value_unsafe();
    for (const simdjson::dom::element item : items) visit(Json(item));
  }
  template <typename Visit>
  void ForEachMember(Visit visit) const {
    if (!IsObject()) return;
    const simdjson::dom::object members = element_.get_object().value_unsafe();
    for (const auto& [key, value] : members) visit(key, Json(value));
  }

 private:
  [[nodiscard]] Json Item(std::size_t index) const;
  std::string_view Digits(std::string& buffer) const;

  simdjson::dom::element element_;
  bool present_ = false;
};

inline constexpr std::size_t kDeepestNesting = 64;

// Parses one record at a time. It also takes what MendJson can mend.
class JsonParser {
 public:
  JsonParser();

  // Copies the bytes, unless they are `padded`: followed by SIMDJSON_PADDING readable ones.
  simdjson::error_code Parse(std::string_view bytes, Json& root, bool padded = false);

 private:
  simdjson::dom::parser parser_;
};

}  // namespace groundswell::ingest
