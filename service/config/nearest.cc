#include "config/nearest.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace groundswell::config {
namespace {

// The fewest letters to add, drop or change, whatever their case.
std::size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(to[i - 1]);
      const std::size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> NearestName(std::string_view typed, std::span<const std::string> names) {
  const auto distance = [typed](const std::string& name) { return EditDistance(typed, name); };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > (typed.size() + 2) / 3) return std::nullopt;
  return *nearest;
}

}  // namespace groundswell::config
