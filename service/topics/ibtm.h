#pragma once
#include <memory>

#include "topics/model.h"

namespace groundswell::topics {

// The incremental biterm topic model (Cheng et al. 2014): after each post it fits a few
// earlier ones afresh (rejuvenation), so early mistakes are undone. The model for broad themes.
Result<std::unique_ptr<Model>> CreateIbtm(const ModelOptions& options, const ModelContext& context);

}  // namespace groundswell::topics
