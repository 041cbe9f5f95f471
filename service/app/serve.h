#pragma once
#include <memory>

#include "api/server.h"
#include "app/config.h"
#include "core/result.h"
#include "engine/engine.h"
#include "store/store.h"

namespace groundswell::app {

// Takes the API's port, unless it would be open to strangers.
Result<std::unique_ptr<api::Server>> Listen(const Config& config);

// Serves the API on a finished replay until SIGINT or SIGTERM.
void ServeFinished(const Config& config, std::unique_ptr<api::Server> server,
                   const engine::Engine& engine, const store::Store& store);

}  // namespace groundswell::app
