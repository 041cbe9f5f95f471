#pragma once
#include <span>
#include <string>

#include "core/alert.h"
#include "core/topic.h"
#include "text/vocabulary.h"

namespace groundswell::engine {

// A few of the heaviest `terms`, worded as the examples word them: "explosion at the harbour,
// warehouse". Each term has its commonest spelling. Requires terms in falling order of weight.
std::string MakeLabel(std::span<const WeightedTerm> terms, std::span<const Example> examples,
                      const text::Vocabulary& vocabulary);

}  // namespace groundswell::engine
