#include "models/bursts/burst_model.h"

namespace groundswell::models {

Result<std::unique_ptr<BurstModel>> CreateBurstModel(const BurstOptions& /*options*/,
                                                     const ModelContext& /*context*/) {
  return Error{Code::kInvalidConfig, "the bursts model is not built yet"};
}

}  // namespace groundswell::models
