#pragma once
#include <string>

#include "config/config.h"
#include "config/file.h"
#include "core/result.h"

namespace groundswell::config {

// Takes each setting from the flags, else its GROUNDSWELL_* variable, else the file (`file`, or
// GROUNDSWELL_CONFIG), else its default. An error names the flag, variable or key that is wrong.
Result<Config> LoadConfig(const SettingValues& flags, const std::string& file);

}  // namespace groundswell::config
