#pragma once
#include "config/config.h"
#include "core/result.h"

// What settings must have in common for the service to run. Both fail with kInvalidConfig.
namespace groundswell::config {

// The watch names no receiver that there is not, and the detector runs.
Status CheckWatch(const Watch& watch, const Config& config);

// The feed, the address, the receivers and the watches fit together.
Status CheckWiring(const Config& config);

}  // namespace groundswell::config
