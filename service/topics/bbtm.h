#pragma once
#include <memory>

#include "topics/model.h"

namespace groundswell::topics {

// The bursty biterm topic model (Yan et al. 2015): a word pair's excess over its usual rate is its
// prior of belonging to a topic instead of the background. Its topics are those that are bursting
// now, the strongest first; a post of the background is assigned none.
Result<std::unique_ptr<Model>> CreateBbtm(const ModelOptions& options, const ModelContext& context);

}  // namespace groundswell::topics
