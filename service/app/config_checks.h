#pragma once
#include "app/config.h"
#include "core/result.h"

// What settings must have in common for the service to run. Both fail with kInvalidConfig.
namespace groundswell::app {

// No watch names a receiver that there is not, or lacks the model that it alerts by.
Status CheckWatches(const Rules& rules, const Config& config);

// The feed, the address, the receivers and the watches fit together.
Status CheckWiring(const Config& config);

}  // namespace groundswell::app
