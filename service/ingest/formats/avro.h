#pragma once
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/result.h"

namespace groundswell::ingest {

// Turns values in Avro's binary encoding into JSON, in which they are read as any other record.
// A union gives its branch alone, and bytes give null. Not thread-safe.
class AvroReader {
 public:
  // `schemas` ends with the values' own, after those that it refers to. Fails with kInvalidInput,
  // also for one in which a few bytes could ask for endless work: a record that holds itself, or
  // a list of items that take no bytes.
  static Result<std::unique_ptr<AvroReader>> Create(std::span<const std::string> schemas);
  virtual ~AvroReader() = default;

  // Nothing if the bytes do not fit the schema.
  virtual std::optional<std::string> ToJson(std::string_view bytes) = 0;
};

}  // namespace groundswell::ingest
