#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>

#include <CLI/CLI.hpp>

#include "cli/command.h"
#include "config/load.h"
#include "config/settings.h"

namespace groundswell::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kMisused = 2;

CLI::Option* AddOption(CLI::App& line, const Parameter& parameter, Arguments& arguments) {
  const bool is_flag = parameter.name.starts_with("--");
  const auto keep = [&arguments, name = parameter.name](const std::vector<std::string>& values) {
    arguments.values[name] = values;
  };
  if (is_flag && parameter.value_name.empty()) {
    return line.add_flag_callback(parameter.name, [keep] { keep({""}); }, parameter.help);
  }
  CLI::Option* const option =
      line.add_option_function<std::vector<std::string>>(parameter.name, keep, parameter.help);
  option->type_name(parameter.value_name)
      ->required(!is_flag)
      ->allow_extra_args(!is_flag && parameter.many);
  if (!parameter.many) option->expected(1);
  if (!parameter.many && is_flag) option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  return option;
}

void AddCommand(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App& line = *app.add_subcommand(command.name, command.help);
  for (const Parameter& parameter : command.parameters) AddOption(line, parameter, arguments);
  AddOption(line, {"--config", "FILE", "A YAML file of settings, watches, mutes and receivers."},
            arguments);
  for (const config::Setting& setting : config::AllSettings()) {
    const bool is_own =
        std::ranges::count(command.parameters, setting.Flag(), &Parameter::name) > 0;
    if ((setting.scope & command.scopes) == 0 || is_own) continue;
    CLI::Option* const option = AddOption(
        line,
        {setting.Flag(), std::string(setting.value_name), std::string(setting.help), setting.list},
        arguments);
    option->default_str(std::string(setting.default_value))->group("Settings");
    if (setting.list && !setting.secret) option->delimiter(',');
  }
}

// By default glibc keeps freed memory in an arena for each thread, and keeps ever larger blocks
// once it has seen one. After a few checkpoints that is more than the smallest budget.
void BoundAllocator(std::size_t threads) {
  mallopt(M_ARENA_MAX, std::max(2, static_cast<int>(threads)));
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

// With the usual 1,024 descriptors, the API's connections would leave the store none.
void RaiseFileLimit() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

Status Run(const Command& command, const Arguments& arguments) {
  config::SettingValues flags;
  for (const config::Setting& setting : config::AllSettings()) {
    const bool is_own =
        std::ranges::count(command.parameters, setting.Flag(), &Parameter::name) > 0;
    if (arguments.Has(setting.Flag()) && !is_own)
      flags[std::string(setting.key)] = arguments.All(setting.Flag());
  }
  ASSIGN_OR_RETURN(config::Config config, config::LoadConfig(flags, arguments.One("--config")));
  BoundAllocator(config.threads);
  RaiseFileLimit();
  return command.run(std::move(config), arguments);
}

int Main(int argc, char** argv) {
  CLI::App app("Learns the topics of a live feed of short posts, and alerts when a story breaks.",
               "groundswell");
  app.footer("Each setting comes from its flag, else its GROUNDSWELL_* variable, else --config.");
  app.set_version_flag("--version", "groundswell " GROUNDSWELL_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Command> commands = AllCommands();
  Arguments arguments;
  for (const Command& command : commands) AddCommand(app, command, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ExtrasError&) {
    // Only the first is named: what follows a mistyped flag may be a secret.
    const std::vector<std::string> extras = app.remaining(/*recurse=*/true);
    fmt::print(stderr, "groundswell: '{}' is not expected here; --help lists what is\n",
               extras.empty() ? "" : extras.front().substr(0, extras.front().find('=')));
    return kMisused;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kMisused;
  }
  for (const Command& command : commands) {
    if (!app.got_subcommand(command.name)) continue;
    const Status status = Run(command, arguments);
    if (status.ok()) return 0;
    fmt::print(stderr, "groundswell: {}\n", status.error().message);
    return status.error().code == Code::kInvalidConfig ? kMisused : kFailed;
  }
  fmt::print(stderr, "{}", app.help());
  return kMisused;
}

}  // namespace
}  // namespace groundswell::cli

int main(int argc, char** argv) { return groundswell::cli::Main(argc, argv); }
