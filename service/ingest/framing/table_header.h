#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.h"
#include "ingest/fields.h"

namespace groundswell::ingest {

struct TableHeader {
  char separator = ',';
  std::int64_t line = 0;  // From 1. 0 if the names are the user's.
  std::vector<std::string> names;
  ByField<std::optional<std::size_t>> columns{};
  std::optional<std::size_t> label;
  bool escapes_newlines = false;
  std::size_t known = 0;  // How many fields have a column.
};

// Finds the header among the first lines: the one that names the most fields, with commas,
// semicolons, tabs or bars.
TableHeader FindHeader(std::span<const std::string_view> lines, const Options& options);

// Fails, naming the flag, if it has no text column or lacks one that `options` names.
Status CheckHeader(const TableHeader& header, const Options& options);

// True if these lines, which have no known header, are too regular to be prose.
bool LooksLikeTable(std::span<const std::string_view> lines);

}  // namespace groundswell::ingest
