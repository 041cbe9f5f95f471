#pragma once
#include <cstdint>
#include <optional>
#include <string>

#include "clients/kafka_connection.h"
#include "core/time.h"

namespace groundswell::feed {

// Where to begin when there is no stored position.
struct KafkaStart {
  enum class From : std::uint8_t { kEarliest, kLatest, kTime };

  From from = From::kEarliest;
  Time time;
};

struct KafkaOptions {
  clients::KafkaConnection connection;
  std::string kafka_topic;
  std::string schema_registry;  // Its address, which may hold a password. Or empty.
  std::string group;            // Offsets are committed under it, for lag dashboards only.
  std::string store_id;         // Tells this instance from another of the same name.
  KafkaStart start;
  bool skip_gaps = false;  // Go on when records expired unread or the Kafka topic was made anew.
  std::size_t queue_bytes = 64 << 20;
  std::size_t memory_budget = 2ULL << 30;  // Of the whole process.
};

}  // namespace groundswell::feed
