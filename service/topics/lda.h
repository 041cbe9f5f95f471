#pragma once
#include <memory>

#include "topics/model.h"

namespace groundswell::topics {

// Online latent Dirichlet allocation (Hoffman et al. 2010). A topic whose words change abruptly
// from one period to the next is split (AlSumait et al. 2008, Lau et al. 2012): the new words get a
// new id, reported as Lineage::Kind::kSplit.
Result<std::unique_ptr<Model>> CreateLda(const ModelOptions& options, const ModelContext& context);

}  // namespace groundswell::topics
