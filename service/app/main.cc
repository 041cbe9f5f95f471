#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "app/load_config.h"
#include "app/replay.h"
#include "app/serve.h"
#include "app/settings.h"

namespace groundswell::app {
namespace {

constexpr int kFailed = 1;
constexpr int kMisused = 2;

// The command line. Each command's `run` gets the configuration once that has been loaded.
class CommandLine {
 public:
  using Run = std::function<Status(Config)>;

  CommandLine() {
    app_.name("groundswell");
    app_.description(
        "Learns the topics of a live feed of short posts, and alerts when a story breaks.");
    app_.footer(
        "Each setting comes from its flag, else its GROUNDSWELL_* variable, else --config.");
    app_.set_version_flag("--version", "groundswell " GROUNDSWELL_VERSION);
    app_.require_subcommand(0, 1);
  }

  CLI::App& Add(const std::string& name, const std::string& help, unsigned scopes, Run run) {
    CLI::App& command = *app_.add_subcommand(name, help);
    command.callback([this, run = std::move(run)] { run_ = run; });
    command
        .add_option("--config", config_file_,
                    "A YAML file of settings, watches, mutes and receivers.")
        ->type_name("FILE");
    for (const Setting& setting : AllSettings()) {
      if ((setting.scope & scopes) == 0) continue;
      const auto keep = [this, &setting](const std::vector<std::string>& values) {
        flags_[std::string(setting.key)] = values;
      };
      CLI::Option* const option = command
                                      .add_option_function<std::vector<std::string>>(
                                          setting.Flag(), keep, std::string(setting.help))
                                      ->type_name(std::string(setting.value_name))
                                      ->default_str(std::string(setting.default_value))
                                      ->allow_extra_args(false)
                                      ->group("Settings");
      if (!setting.list) option->expected(1)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
      if (setting.list && !setting.secret) option->delimiter(',');
    }
    return command;
  }

  [[nodiscard]] bool HasFlag(std::string_view key) const { return flags_.contains(key); }

  int Execute(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : kMisused;
    }
    if (!run_) {
      fmt::print(stderr, "{}", app_.help());
      return kMisused;
    }
    auto config = LoadConfig(flags_, config_file_);
    const Status status = config.ok() ? run_(std::move(config).value()) : config.error();
    if (status.ok()) return 0;
    fmt::print(stderr, "groundswell: {}\n", status.error().message);
    return status.error().code == Code::kInvalidConfig ? kMisused : kFailed;
  }

 private:
  CLI::App app_;
  SettingValues flags_;
  std::string config_file_;
  Run run_;
};

void AddReplay(CommandLine& line) {
  auto options = std::make_shared<ReplayOptions>();
  CLI::App& command = line.Add(
      "replay", "Run over files at full speed, and print topics and alerts.", kLearning | kHttp,
      [options](Config config) { return Replay(std::move(config), *options); });
  command.add_option("FILE", options->files, "Files of posts, in any order; - is standard input.")
      ->required();
  command.add_option("--alerts", options->alerts, "Write every alert event here, as JSON Lines.")
      ->type_name("OUT");
  command
      .add_option("--assignments", options->assignments,
                  "Write each post's topic in the first model here, as JSON Lines.")
      ->type_name("OUT");
  command.add_flag("--serve", options->serve,
                   "Then keep the result up for the API and the dashboard.");
}

}  // namespace
}  // namespace groundswell::app

int main(int argc, char** argv) {
  using namespace groundswell;
  using namespace groundswell::app;
  CommandLine line;
  line.Add("serve", "Run the service, on a Kafka topic or on posts sent to POST /v1/posts.",
           kAllScopes, Serve);
  line.Add("demo", "Run the service on an invented feed in which stories break.",
           kLearning | kHttp | kService, [&line](Config config) {
             // Invented posts must never reach the data of a real service.
             if (!line.HasFlag("data_dir")) config.data_dir.clear();
             return Demo(std::move(config));
           });
  AddReplay(line);
  line.Add("check-config", "Check the settings that serve would run with.", kAllScopes,
           [](const Config& config) {
             Status status = CheckConfig(config);
             if (status.ok()) fmt::print("The configuration is sound.\n");
             return status;
           });
  return line.Execute(argc, argv);
}
