#include "config/file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "config/nearest.h"
#include "config/settings.h"
#include "core/hash.h"

namespace groundswell::config {
namespace {

// The library reports by exception, so this file does too, up to ReadConfigFile.
[[noreturn]] void Fail(const YAML::Node& at, const std::string& message) {
  throw YAML::Exception(at.Mark(), message);
}

// YAML reads `key: #tag` as a key with no value and a comment, and `null` as no value.
[[noreturn]] void FailAsEmpty(const YAML::Node& parent, const std::string& key) {
  // An empty value's own mark is that of whatever follows it.
  const auto member = std::find_if(parent.begin(), parent.end(),
                                   [&key](const auto& each) { return each.first.Scalar() == key; });
  Fail(member->first,
       key + ": a value is missing; put one that starts with # in quotes, and also the word null");
}

// With no space after its colon, a value becomes part of the key. It may be a secret, so it must
// reach no message.
std::string KeyOf(const YAML::Node& node) {
  const std::string& key = node.Scalar();
  if (const std::size_t colon = key.find(':'); colon != std::string::npos)
    Fail(node, fmt::format("put a space after '{}'", key.substr(0, colon + 1)));
  return key;
}

void CheckKeys(const YAML::Node& node, std::string_view what,
               const std::vector<std::string>& known) {
  constexpr std::size_t kMostKeysListed = 10;
  if (!node.IsMap()) Fail(node, fmt::format("expected the keys of {}", what));
  std::set<std::string> seen;
  for (const auto& member : node) {
    const std::string key = KeyOf(member.first);
    if (!seen.insert(key).second) Fail(member.first, fmt::format("{} is given twice", key));
    if (std::ranges::count(known, key) > 0) continue;
    std::string advice = known.size() <= kMostKeysListed
                             ? fmt::format("{} takes {}", what, fmt::join(known, ", "))
                             : "`groundswell serve --help` lists the settings";
    if (const auto nearest = NearestName(key, known)) advice = "did you mean " + *nearest + "?";
    Fail(member.first, fmt::format("unknown key '{}'; {}", key, advice));
  }
}

// A list, or one value, in which commas part items unless it is `whole`.
std::vector<std::string> List(const YAML::Node& parent, const std::string& key,
                              bool whole = false) {
  const YAML::Node node = parent[key];
  if (!node) return {};
  if (node.IsNull()) FailAsEmpty(parent, key);
  if (node.IsMap()) Fail(node, key + ": expected a list");
  if (node.IsScalar() && whole) return {node.Scalar()};
  std::vector<std::string> items;
  if (node.IsScalar()) {
    for (const auto item : absl::StrSplit(node.Scalar(), ',')) {
      if (items.emplace_back(absl::StripAsciiWhitespace(item)).empty()) FailAsEmpty(parent, key);
    }
    return items;
  }
  for (const YAML::Node& item : node) {
    if (item.IsNull()) FailAsEmpty(parent, key);
    if (!item.IsScalar()) Fail(item, key + ": expected plain values");
    items.push_back(item.Scalar());
  }
  return items;
}

// A map, as NAME=VALUE items.
std::vector<std::string> Properties(const YAML::Node& node) {
  std::vector<std::string> items;
  for (const auto& member : node) {
    const std::string name = KeyOf(member.first);
    if (member.second.IsNull()) FailAsEmpty(node, name);
    if (!member.second.IsScalar()) Fail(member.first, name + ": expected one value");
    items.push_back(name + "=" + member.second.Scalar());
  }
  return items;
}

template <typename T>
T One(const YAML::Node& parent, const std::string& key, T fallback) {
  const YAML::Node node = parent[key];
  if (node && node.IsNull()) FailAsEmpty(parent, key);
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

Severity MinSeverity(const YAML::Node& node) {
  const auto name = One<std::string>(node, "min_severity", "normal");
  for (const Severity severity : {Severity::kNormal, Severity::kMajor}) {
    if (name == Name(severity)) return severity;
  }
  Fail(node["min_severity"], "min_severity: expected normal or major");
}

notify::ReceiverOptions ReadReceiver(const YAML::Node& node) {
  using Kind = notify::ReceiverKind;
  const std::map<std::string, std::pair<Kind, std::vector<std::string>>> kinds = {
      {"webhook", {Kind::kWebhook, {"url", "secret"}}},
      {"slack", {Kind::kSlack, {"url"}}},
      {"alertmanager", {Kind::kAlertmanager, {"url"}}},
      {"kafka", {Kind::kKafka, {"kafka_topic", "brokers"}}}};
  const auto found = kinds.find(node.IsMap() ? Text(node, "kind") : "");
  if (found == kinds.end())
    Fail(node, "a receiver needs a kind: webhook, slack, alertmanager or kafka");
  auto [kind, keys] = found->second;
  keys.insert(keys.end(), {"name", "kind", "only_watches", "min_severity"});
  CheckKeys(node, fmt::format("a {} receiver", found->first), keys);

  notify::ReceiverOptions receiver{.name = Text(node, "name"),
                                   .kind = kind,
                                   .secret = Secret(node, "secret", Text(node, "secret")),
                                   .kafka_topic = Text(node, "kafka_topic"),
                                   .brokers = fmt::to_string(fmt::join(List(node, "brokers"), ",")),
                                   .only_watches = One(node, "only_watches", false),
                                   .min_severity = MinSeverity(node)};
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
  std::vector<std::string> keys = {"watches", "mutes", "receivers"};
  for (const Setting& setting : AllSettings()) keys.emplace_back(setting.key);
  CheckKeys(root, "the file", keys);
  ReadItems(root, "watches", ReadWatch, config.rules.watches);
  ReadItems(root, "mutes", ReadMute, config.rules.mutes);
  ReadItems(root, "receivers", ReadReceiver, config.receivers);

  SettingValues values;
  for (const Setting& setting : AllSettings()) {
    const std::string key(setting.key);
    const YAML::Node node = root[key];
    if (!node) continue;
    if (!setting.list && (node.IsSequence() || node.IsMap()))
      Fail(node, key + ": expected one value");
    values[key] = key == "kafka_property" && node.IsMap()
                      ? Properties(node)
                      : List(root, key, !setting.list || setting.secret);
  }
  return values;
}

}  // namespace

Result<SettingValues> ReadConfigFile(const std::filesystem::path& path, Config& config) {
  try {
    if (std::filesystem::is_directory(path)) throw YAML::BadFile(path);
    // LoadFile would pass over all that follows a `---`.
    const std::vector<YAML::Node> documents = YAML::LoadAllFromFile(path);
    const auto is_filled = [](const YAML::Node& document) { return !document.IsNull(); };
    auto filled = documents | std::views::filter(is_filled);
    if (filled.empty()) return SettingValues();
    if (const auto second = std::next(filled.begin()); second != filled.end())
      Fail(*second, "a second document starts here; remove the --- above it");
    return Read(filled.front(), config);
  } catch (const YAML::BadFile&) {
    return Error{Code::kInvalidConfig, fmt::format("--config: cannot read {}", path.string())};
  } catch (const YAML::Exception& error) {
    return Error{Code::kInvalidConfig,
                 fmt::format("{} line {}: {}", path.string(), error.mark.line + 1, error.msg)};
  }
}

}  // namespace groundswell::config
