#pragma once
#include <memory>

#include "topics/model.h"

namespace groundswell::topics {

// The word network topic model (Zuo et al. 2016): LDA over each word's neighbours instead of over
// posts. A post's topics are the mean of those of its words.
Result<std::unique_ptr<Model>> CreateWntm(const ModelOptions& options, const ModelContext& context);

}  // namespace groundswell::topics
