#pragma once
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "config/config.h"
#include "core/result.h"

namespace groundswell::config {

// Values as they were written, by the setting's key.
using SettingValues = std::map<std::string, std::vector<std::string>, std::less<>>;

// Reads the YAML file. Watches, mutes and receivers go into `config`; the rest is returned, since
// flags and variables may override it. An error names the file, the line and the key.
Result<SettingValues> ReadConfigFile(const std::filesystem::path& path, Config& config);

}  // namespace groundswell::config
