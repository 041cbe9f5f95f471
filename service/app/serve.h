#pragma once
#include <memory>

#include "api/server.h"
#include "app/config.h"
#include "core/result.h"
#include "engine/engine.h"
#include "store/store.h"

namespace groundswell::app {

// Runs the service until SIGINT or SIGTERM.
Status Serve(const Config& config);

// The same on an invented feed, and with no data_dir in a temporary one.
Status Demo(Config config);

// Makes every check of the configuration that needs neither the store nor the network.
Status CheckConfig(const Config& config);

// Takes the API's port, unless it would be open to strangers.
Result<std::unique_ptr<api::Server>> Listen(const Config& config);

// Serves the API on a finished replay until SIGINT or SIGTERM.
void ServeFinished(const Config& config, std::unique_ptr<api::Server> server,
                   const engine::Engine& engine, const store::Store& store);

}  // namespace groundswell::app
