#pragma once
#include <cstddef>

#include "core/result.h"
#include "core/rules.h"

namespace groundswell::engine {

inline constexpr std::size_t kMostMutes = 10'000;

// Fails with kInvalidConfig, naming the rule and what is wrong with it. Requires watches and mutes
// in order of id.
Status CheckRules(const Rules& rules, std::size_t most_watches);

}  // namespace groundswell::engine
