#pragma once
#include <cstddef>

#include "core/result.h"
#include "core/rules.h"
#include "engine/rule_set.h"

namespace groundswell::engine {

inline constexpr std::size_t kMostMutes = 10'000;

// Fails with kInvalidConfig, naming the rule and what is wrong with it. Requires watches and mutes
// in order of id.
Status CheckRules(const Rules& rules, std::size_t most_watches);

// The same for the rules that an edit would leave. It reads no rule but the edit's.
Status CheckEdit(const RuleEdit& edit, const RuleSet& rules, std::size_t most_watches);

}  // namespace groundswell::engine
