#include "config/load.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "config/nearest.h"
#include "config/settings.h"
#include "engine/rule_checks.h"

namespace groundswell::config {
namespace {

constexpr unsigned kMostDefaultThreads = 8;

std::string Variable(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

// A list's items may have commas between them. A Kafka property's value may hold one, so those
// have semicolons.
std::vector<std::string> Items(const Setting& setting, const std::string& text) {
  if (!setting.list) return text.empty() ? std::vector<std::string>{} : std::vector{text};
  return absl::StrSplit(text, setting.secret ? ';' : ',', absl::SkipWhitespace());
}

Status Apply(const Setting& setting, const std::vector<std::string>& values,
             std::string_view origin, Config& config) {
  for (std::string value : values) {
    if (setting.list && !setting.secret) absl::StripAsciiWhitespace(&value);
    const Result<std::string> resolved = setting.secret ? ResolveSecret(value) : value;
    const Status status =
        resolved.ok() ? setting.apply(resolved.value(), config) : resolved.error();
    if (status.ok()) continue;
    return Error{Code::kInvalidConfig,
                 fmt::format("{}: {}{}", origin, status.error().message,
                             setting.secret ? "" : fmt::format(", not '{}'", value))};
  }
  return {};
}

Status ApplyFirstGiven(const Setting& setting, const SettingValues& flags,
                       const SettingValues& in_file, std::string_view file, Config& config) {
  if (const auto found = flags.find(setting.key); found != flags.end()) {
    return Apply(setting, found->second, setting.Flag(), config);
  }
  if (const std::string value = Variable(setting.Variable()); !value.empty()) {
    return Apply(setting, Items(setting, value), setting.Variable(), config);
  }
  if (const auto found = in_file.find(setting.key); found != in_file.end()) {
    return Apply(setting, found->second, fmt::format("{}: {}", file, setting.key), config);
  }
  return Apply(setting, Items(setting, std::string(setting.default_value)), setting.key, config);
}

// Only a warning, since other programs may share the prefix. Kubernetes sets variables with _PORT
// and _SERVICE_ for each Service that is named like us.
void WarnOfUnknownVariables() {
  constexpr std::string_view kPrefix = "GROUNDSWELL_";
  std::vector<std::string> known = {"CONFIG"};
  for (const Setting& setting : AllSettings())
    known.push_back(setting.Variable().substr(kPrefix.size()));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (!name.starts_with(kPrefix) || absl::StrContains(name, "_PORT") ||
        absl::StrContains(name, "_SERVICE_") || absl::StrContains(name, "_TEST_")) {
      continue;
    }
    const std::string key = name.substr(kPrefix.size());
    if (std::ranges::count(known, key) > 0) continue;
    const auto nearest = NearestName(key, known);
    fmt::print(stderr, "groundswell: the variable {} is no setting, and has no effect{}\n", name,
               nearest ? fmt::format("; did you mean {}{}?", kPrefix, *nearest) : "");
  }
}

}  // namespace

Result<Config> LoadConfig(const SettingValues& flags, const std::string& file) {
  WarnOfUnknownVariables();
  Config config;
  config.engine.models.clear();
  const std::string path = file.empty() ? Variable("GROUNDSWELL_CONFIG") : file;
  SettingValues in_file;
  if (!path.empty()) {
    ASSIGN_OR_RETURN(in_file, ReadConfigFile(path, config));
  }
  for (const Setting& setting : AllSettings()) {
    RETURN_IF_ERROR(ApplyFirstGiven(setting, flags, in_file, path, config));
  }
  if (config.threads == 0) {
    config.threads = std::clamp(std::thread::hardware_concurrency(), 1U, kMostDefaultThreads);
  }
  config.kafka.group = config.name;
  config.kafka.queue_bytes = config.kafka_bytes();
  config.kafka.memory_budget = config.engine.memory_budget;
  config.server.most_body_bytes = config.body_bytes();
  std::ranges::sort(config.rules.watches, {}, &Watch::id);
  std::ranges::sort(config.rules.mutes, {}, &Mute::id);

  ASSIGN_OR_RETURN(const engine::Caps caps, engine::CheckOptions(config.engine));
  RETURN_IF_ERROR(engine::CheckRules(config.rules, caps.watches));
  return config;
}

}  // namespace groundswell::config
