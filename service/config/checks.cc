#include "config/checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "api/access.h"
#include "engine/catalogue.h"

namespace groundswell::config {
namespace {

Status CheckReceiverNames(const Config& config) {
  std::set<std::string_view> names;
  for (const notify::ReceiverOptions& receiver : config.receivers) {
    if (receiver.name.empty() || !names.insert(receiver.name).second) {
      return Error{Code::kInvalidConfig, "each receiver needs a name of its own"};
    }
    if (!receiver.kafka_topic.empty() && receiver.kafka_topic == config.kafka.kafka_topic &&
        receiver.brokers.empty()) {
      return Error{Code::kInvalidConfig,
                   fmt::format("receiver {}: its kafka_topic is the one that posts are read from",
                               receiver.name)};
    }
  }
  return {};
}

}  // namespace

Status CheckWatch(const Watch& watch, const Config& config) {
  if (!engine::RaisesAlerts(config.engine.models)) {
    return Error{Code::kInvalidConfig, fmt::format("watch {}: it needs the model {}", watch.id,
                                                   engine::DetectorInfo().name)};
  }
  for (const std::string& name : watch.receivers) {
    if (std::ranges::count(config.receivers, name, &notify::ReceiverOptions::name) > 0) continue;
    return Error{
        Code::kInvalidConfig,
        fmt::format("watch {}: the configuration has no receiver named {}", watch.id, name)};
  }
  return {};
}

Status CheckWiring(const Config& config) {
  if (config.kafka.connection.brokers.empty() != config.kafka.kafka_topic.empty()) {
    return Error{Code::kInvalidConfig,
                 "--brokers and --kafka-topic go together; give both or neither"};
  }
  if (!config.dead_letter_topic.empty() &&
      (config.kafka.kafka_topic.empty() || config.dead_letter_topic == config.kafka.kafka_topic)) {
    return Error{
        Code::kInvalidConfig,
        "dead_letter_kafka_topic needs a feed from Kafka, and must be another Kafka topic"};
  }
  RETURN_IF_ERROR(api::CheckExposure(config.server, config.access));
  RETURN_IF_ERROR(CheckReceiverNames(config));
  for (const Watch& watch : config.rules.watches) RETURN_IF_ERROR(CheckWatch(watch, config));
  return {};
}

}  // namespace groundswell::config
