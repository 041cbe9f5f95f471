#include "ingest/formats/avro.h"

#include <absl/strings/str_join.h>
#include <avro.h>
#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <type_traits>

#include "ingest/json.h"

namespace groundswell::ingest {
namespace {

namespace json = boost::json;

using Schema = std::unique_ptr<std::remove_pointer_t<avro_schema_t>, int (*)(avro_schema_t)>;

// Whether a value of it takes any bytes. Nothing if it is unsafe. `parts` is how many more may be
// looked at, since a named record counts at each of its uses.
std::optional<bool> TakesBytes(avro_schema_t schema, std::size_t depth, int& parts) {
  if (depth > kDeepestNesting / 2 || --parts < 0) return std::nullopt;
  const auto of = [&](avro_schema_t part) { return TakesBytes(part, depth + 1, parts); };
  const avro_type_t type = avro_typeof(schema);
  if (type == AVRO_LINK) return of(avro_schema_link_target(schema));
  if (type == AVRO_ARRAY)
    return of(avro_schema_array_items(schema)) == true ? std::optional(true) : std::nullopt;
  if (type == AVRO_MAP)
    return of(avro_schema_map_values(schema)) ? std::optional(true) : std::nullopt;
  if (type == AVRO_FIXED) return avro_schema_fixed_size(schema) > 0;
  if (type != AVRO_RECORD && type != AVRO_UNION) return type != AVRO_NULL;
  const bool is_union = type == AVRO_UNION;
  const auto size =
      static_cast<int>(is_union ? avro_schema_union_size(schema) : avro_schema_record_size(schema));
  bool takes = is_union;
  for (int i = 0; i < size; ++i) {
    const auto part = of(is_union ? avro_schema_union_branch(schema, i)
                                  : avro_schema_record_field_get_by_index(schema, i));
    if (!part) return std::nullopt;
    takes = takes || *part;
  }
  return takes;
}

json::value Convert(const avro_value_t& value);

json::value ConvertParts(const avro_value_t& value, bool named) {
  json::value all = named ? json::value(json::object()) : json::value(json::array());
  std::size_t size = 0;
  avro_value_get_size(&value, &size);
  for (std::size_t i = 0; i < size; ++i) {
    avro_value_t part;
    const char* name = nullptr;
    avro_value_get_by_index(&value, i, &part, &name);
    named ? all.as_object()[name] = Convert(part) : all.as_array().emplace_back(Convert(part));
  }
  return all;
}

template <typename Number>
Number Get(const avro_value_t& value, int (*get)(const avro_value_iface_t*, const void*, Number*)) {
  Number number{};
  get(value.iface, value.self, &number);
  return number;
}

json::value Convert(const avro_value_t& value) {
  switch (const avro_type_t type = avro_value_get_type(&value)) {
    case AVRO_STRING: {
      const char* text = nullptr;
      std::size_t size = 0;  // With its closing zero.
      avro_value_get_string(&value, &text, &size);
      return json::string(text, size - 1);
    }
    case AVRO_INT32:
      return Get(value, value.iface->get_int);
    case AVRO_INT64:
      return Get(value, value.iface->get_long);
    case AVRO_FLOAT:
      return Get(value, value.iface->get_float);
    case AVRO_DOUBLE:
      return Get(value, value.iface->get_double);
    case AVRO_BOOLEAN:
      return Get(value, value.iface->get_boolean) != 0;
    case AVRO_ENUM: {
      avro_schema_t schema = avro_value_get_schema(&value);
      const int index = Get(value, value.iface->get_enum);
      const bool is_known = index >= 0 && index < avro_schema_enum_number_of_symbols(schema);
      return is_known ? json::value(avro_schema_enum_get(schema, index)) : json::value();
    }
    case AVRO_UNION: {
      avro_value_t branch;
      avro_value_get_current_branch(&value, &branch);
      return Convert(branch);
    }
    case AVRO_RECORD:
    case AVRO_MAP:
    case AVRO_ARRAY:
      return ConvertParts(value, type != AVRO_ARRAY);
    default:
      return nullptr;
  }
}

int LastBranchOf(avro_schema_t all) { return static_cast<int>(avro_schema_union_size(all)) - 1; }

class Reader final : public AvroReader {
 public:
  // `all` is a union, and `kind` is of its values. Those that are read are of its last branch.
  Reader(Schema all, avro_value_iface_t* kind) : all_(std::move(all)), kind_(kind) {
    CHECK(avro_generic_value_new(kind_, &whole_) == 0);
    CHECK(avro_value_set_branch(&whole_, LastBranchOf(all_.get()), &value_) == 0);
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() override {
    avro_value_decref(&whole_);
    avro_value_iface_decref(kind_);
    avro_reader_free(bytes_);
  }

  std::optional<std::string> ToJson(std::string_view bytes) override {
    const auto rewind = [&] {
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows.
      avro_reader_memory_set_source(bytes_, bytes.data(), std::ssize(bytes));
    };
    // Skipping checks each length, for which reading would first make room.
    rewind();
    if (avro_skip_data(bytes_, avro_value_get_schema(&value_)) != 0) return std::nullopt;
    rewind();
    if (avro_value_read(bytes_, &value_) != 0) return std::nullopt;
    return json::serialize(Convert(value_));
  }

 private:
  Schema all_;
  avro_value_iface_t* kind_;
  avro_value_t whole_{};
  avro_value_t value_{};
  avro_reader_t bytes_ = avro_reader_memory(nullptr, 0);
};

}  // namespace

Result<std::unique_ptr<AvroReader>> AvroReader::Create(std::span<const std::string> schemas) {
  // In a union, each may name those before it.
  const std::string text = fmt::format("[{}]", absl::StrJoin(schemas, ","));
  avro_schema_t parsed = nullptr;
  if (avro_schema_from_json_length(text.data(), text.size(), &parsed) != 0)
    return Error{Code::kInvalidInput, avro_strerror()};
  Schema all(parsed, avro_schema_decref);
  if (int parts = 100'000; LastBranchOf(parsed) < 0 || !TakesBytes(parsed, 0, parts))
    return Error{Code::kInvalidInput,
                 "it nests too deep or holds itself, or has a list of nothing"};
  avro_value_iface_t* const kind = avro_generic_class_from_schema(parsed);
  if (kind == nullptr) return Error{Code::kInvalidInput, avro_strerror()};
  return std::make_unique<Reader>(std::move(all), kind);
}

}  // namespace groundswell::ingest
