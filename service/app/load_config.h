#pragma once
#include <string>

#include "app/config.h"
#include "app/config_file.h"
#include "core/result.h"

namespace groundswell::app {

// Takes each setting from the flags, else its GROUNDSWELL_* variable, else the file (`file`, or
// GROUNDSWELL_CONFIG), else its default. An error names the flag, variable or key that is wrong.
Result<Config> LoadConfig(const SettingValues& flags, const std::string& file);

}  // namespace groundswell::app
