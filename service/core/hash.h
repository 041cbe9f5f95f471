#pragma once
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace groundswell {

// The one hash that may be stored or reach a result. Tests pin its values.
inline std::uint64_t Hash(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

// Folds `value` into `seed`. Order matters.
inline std::uint64_t Hash(std::uint64_t seed, std::uint64_t value) {
  return XXH3_64bits_withSeed(&value, sizeof value, seed);
}

}  // namespace groundswell
