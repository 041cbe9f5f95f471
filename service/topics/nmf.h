#pragma once
#include <memory>

#include "topics/model.h"

namespace groundswell::topics {

// Online factorisation of TF-IDF into sparse term-topic and post-topic weights (Wang et al. 2011),
// none of them negative.
Result<std::unique_ptr<Model>> CreateNmf(const ModelOptions& options, const ModelContext& context);

// The same with weights of either sign: regularised latent semantic indexing.
Result<std::unique_ptr<Model>> CreateRlsi(const ModelOptions& options, const ModelContext& context);

}  // namespace groundswell::topics
