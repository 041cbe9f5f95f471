#pragma once
#include <memory>

#include "topics/model.h"

namespace groundswell::topics {

// The online biterm topic model (Cheng et al. 2014): each pair of words in a post is drawn from one
// topic. Learns by expected counts, in one pass.
Result<std::unique_ptr<Model>> CreateBtm(const ModelOptions& options, const ModelContext& context);

}  // namespace groundswell::topics
