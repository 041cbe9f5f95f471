#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <numeric>

// Checks on the columns of a stored table, to be made before indexing by them.
namespace groundswell {

bool SameSize(const auto& first, const auto&... others) {
  return ((std::ssize(first) == std::ssize(others)) && ...);
}

bool AllFinite(const auto&... columns) {
  return (std::ranges::all_of(columns, [](auto value) { return std::isfinite(value); }) && ...);
}

bool AllBelow(const auto& column, std::uint64_t bound) {
  return std::ranges::all_of(column, [bound](std::uint64_t value) { return value < bound; });
}

bool AddsUpTo(const auto& lengths, std::uint64_t total) {
  return std::accumulate(lengths.begin(), lengths.end(), std::uint64_t{0}) == total;
}

}  // namespace groundswell
