#pragma once
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/time.h"

namespace groundswell::feed {

// How to reach a cluster.
struct KafkaConnection {
  std::string brokers;
  std::map<std::string, std::string> properties;  // librdkafka's. They may hold secrets.
};

// Where to begin when there is no stored position.
struct KafkaStart {
  enum class From : std::uint8_t { kEarliest, kLatest, kTime };

  From from = From::kEarliest;
  Time time;
};

struct KafkaOptions {
  KafkaConnection connection;
  std::string kafka_topic;
  std::string group;     // Offsets are committed under it, for lag dashboards only.
  std::string store_id;  // Tells this instance from another of the same name.
  KafkaStart start;
  bool skip_gaps = false;  // Go on when records expired unread or the Kafka topic was made anew.
  std::size_t queue_bytes = 64 << 20;
};

}  // namespace groundswell::feed
