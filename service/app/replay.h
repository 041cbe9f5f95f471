#pragma once
#include <string>
#include <vector>

#include "app/config.h"
#include "core/result.h"

namespace groundswell::app {

struct ReplayOptions {
  std::vector<std::string> files;  // "-" is standard input.
  std::string alerts;  // Where to write JSON Lines, if anywhere. "-" is standard output.
  std::string assignments;
  bool serve = false;
};

// Runs the engine over files and prints what it found. It reaches no receiver and no data_dir.
Status Replay(Config config, const ReplayOptions& options);

}  // namespace groundswell::app
