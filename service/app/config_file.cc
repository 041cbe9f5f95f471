#include "app/config_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

#include "app/settings.h"
#include "core/hash.h"

namespace groundswell::app {
namespace {

// The library reports by exception, so this file does too, up to ReadConfigFile.
[[noreturn]] void Fail(const YAML::Node& at, const std::string& message) {
  throw YAML::Exception(at.Mark(), message);
}

void CheckKeys(const YAML::Node& node, std::string_view what,
               const std::vector<std::string_view>& known) {
  if (!node.IsMap()) Fail(node, fmt::format("expected the keys of {}", what));
  std::set<std::string> seen;
  for (const auto& member : node) {
    const std::string& key = member.first.Scalar();
    if (std::ranges::count(known, key) == 0) {
      Fail(member.first,
           fmt::format("unknown key '{}'; {} takes {}", key, what, fmt::join(known, ", ")));
    }
    if (!seen.insert(key).second) Fail(member.first, fmt::format("{} is given twice", key));
  }
}

// A list, a map as NAME=VALUE items, or one value, in which commas part items unless it is `whole`.
std::vector<std::string> List(const YAML::Node& parent, const std::string& key,
                              bool whole = false) {
  const YAML::Node node = parent[key];
  if (!node || node.IsNull()) return {};
  if (node.IsScalar() && whole) return {node.Scalar()};
  std::vector<std::string> items;
  if (node.IsScalar()) {
    for (const auto item : absl::StrSplit(node.Scalar(), ',', absl::SkipWhitespace()))
      items.emplace_back(absl::StripAsciiWhitespace(item));
    return items;
  }
  for (const auto& item : node) {
    const YAML::Node value = node.IsMap() ? item.second : static_cast<const YAML::Node&>(item);
    if (!value.IsScalar()) {
      Fail(node,
           fmt::format("{}: expected plain values; put one that starts with # in quotes", key));
    }
    items.push_back(node.IsMap() ? item.first.Scalar() + "=" + value.Scalar() : value.Scalar());
  }
  return items;
}

template <typename T>
T One(const YAML::Node& parent, const std::string& key, T fallback) {
  const YAML::Node node = parent[key];
  if (node && !YAML::convert<T>::decode(node, fallback))
    Fail(node, key + ": this value does not fit");
  return fallback;
}

std::string Text(const YAML::Node& parent, const std::string& key) {
  return One<std::string>(parent, key, "");
}

std::string Secret(const YAML::Node& at, const std::string& key, const std::string& value) {
  auto resolved = ResolveSecret(value);
  if (!resolved.ok()) Fail(at, key + ": " + resolved.error().message);
  return std::move(resolved).value();
}

Watch ReadWatch(const YAML::Node& node) {
  CheckKeys(node, "a watch", {"id", "any", "all", "none", "languages", "sensitivity", "receivers"});
  return {
      .id = Text(node, "id"),
      .filter = {List(node, "any"), List(node, "all"), List(node, "none"), List(node, "languages")},
      .sensitivity = One(node, "sensitivity", 1.0),
      .receivers = List(node, "receivers"),
      .read_only = true};
}

Mute ReadMute(const YAML::Node& node) {
  CheckKeys(node, "a mute", {"id", "term", "author"});
  Mute mute{Text(node, "id"), Text(node, "term"), Text(node, "author"), /*read_only=*/true};
  if (mute.id.empty())
    mute.id = fmt::format("config-{:08x}", Hash(mute.term + "\n" + mute.author) >> 32U);
  return mute;
}

notify::ReceiverOptions ReadReceiver(const YAML::Node& node) {
  using Kind = notify::ReceiverKind;
  const std::map<std::string, std::pair<Kind, std::vector<std::string_view>>> kinds = {
      {"webhook", {Kind::kWebhook, {"url", "secret"}}},
      {"slack", {Kind::kSlack, {"url"}}},
      {"alertmanager", {Kind::kAlertmanager, {"url"}}},
      {"kafka", {Kind::kKafka, {"kafka_topic", "brokers"}}}};
  const auto found = kinds.find(node.IsMap() ? Text(node, "kind") : "");
  if (found == kinds.end())
    Fail(node, "a receiver needs a kind: webhook, slack, alertmanager or kafka");
  auto [kind, keys] = found->second;
  keys.insert(keys.end(), {"name", "kind", "only_watches"});
  CheckKeys(node, fmt::format("a {} receiver", found->first), keys);

  notify::ReceiverOptions receiver{.name = Text(node, "name"),
                                   .kind = kind,
                                   .secret = Secret(node, "secret", Text(node, "secret")),
                                   .kafka_topic = Text(node, "kafka_topic"),
                                   .brokers = fmt::to_string(fmt::join(List(node, "brokers"), ",")),
                                   .only_watches = One(node, "only_watches", false)};
  for (const std::string& url : List(node, "url", /*whole=*/true))
    receiver.urls.push_back(Secret(node, "url", url));
  return receiver;
}

template <typename Item>
void ReadItems(const YAML::Node& root, const std::string& key, Item (*read)(const YAML::Node&),
               std::vector<Item>& items) {
  const YAML::Node node = root[key];
  if (!node || node.IsNull()) return;
  if (!node.IsSequence()) Fail(node, key + ": expected a list");
  for (const YAML::Node& item : node) items.push_back(read(item));
}

SettingValues Read(const YAML::Node& root, Config& config) {
  if (root.IsNull()) return {};
  std::vector<std::string_view> keys = {"watches", "mutes", "receivers"};
  for (const Setting& setting : AllSettings()) keys.push_back(setting.key);
  CheckKeys(root, "the file", keys);
  ReadItems(root, "watches", ReadWatch, config.rules.watches);
  ReadItems(root, "mutes", ReadMute, config.rules.mutes);
  ReadItems(root, "receivers", ReadReceiver, config.receivers);

  SettingValues values;
  for (const Setting& setting : AllSettings()) {
    const std::string key(setting.key);
    if (!root[key]) continue;
    if (!setting.list && !root[key].IsScalar()) Fail(root[key], key + ": expected one value");
    values[key] = List(root, key, !setting.list || setting.secret);
  }
  return values;
}

}  // namespace

Result<SettingValues> ReadConfigFile(const std::filesystem::path& path, Config& config) {
  try {
    if (std::filesystem::is_directory(path)) throw YAML::BadFile(path);
    return Read(YAML::LoadFile(path), config);
  } catch (const YAML::BadFile&) {
    return Error{Code::kInvalidConfig, fmt::format("--config: cannot read {}", path.string())};
  } catch (const YAML::Exception& error) {
    return Error{Code::kInvalidConfig,
                 fmt::format("{} line {}: {}", path.string(), error.mark.line + 1, error.msg)};
  }
}

}  // namespace groundswell::app
