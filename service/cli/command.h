#pragma once
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "config/config.h"
#include "core/result.h"

namespace groundswell::cli {

// Something that one command takes and that is not a setting.
struct Parameter {
  std::string name;        // "--alerts", or "FILE" for one that stands alone and is required.
  std::string value_name;  // Empty for a flag with no value.
  std::string help;
  bool many = false;
};

// What was given on the command line, by the name of the parameter or the flag of the setting.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> values;

  [[nodiscard]] bool Has(std::string_view name) const { return values.contains(name); }
  [[nodiscard]] std::vector<std::string> All(std::string_view name) const {
    return Has(name) ? values.find(name)->second : std::vector<std::string>();
  }
  // Empty if it was not given.
  [[nodiscard]] std::string One(std::string_view name) const {
    return Has(name) ? All(name).back() : "";
  }
};

struct Command {
  std::string name;
  std::string help;
  unsigned scopes = 0;  // The settings that it takes as flags.
  std::vector<Parameter> parameters;
  std::function<Status(config::Config, const Arguments&)> run;
};

// In the order of --help.
std::vector<Command> AllCommands();

Command ServeCommand();
Command DemoCommand();
Command ReplayCommand();
Command PublishCommand();
Command InspectCommand();
Command EvaluateCommand();
Command CheckConfigCommand();
Command BackupCommand();
Command RestoreCommand();

}  // namespace groundswell::cli
