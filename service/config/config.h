#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "api/options.h"
#include "core/rules.h"
#include "engine/options.h"
#include "feed/kafka_options.h"
#include "ingest/options.h"
#include "notify/receiver_options.h"

namespace groundswell::config {

// Everything that flags, variables and the configuration file can say. The defaults of single
// settings are in settings.cc.
struct Config {
  std::string name;
  std::filesystem::path data_dir;
  engine::EngineOptions engine;
  Rules rules;
  ingest::Options input;
  feed::KafkaOptions kafka;
  api::ServerOptions server;
  api::AccessOptions access;
  std::vector<notify::ReceiverOptions> receivers;
  std::string public_url;
  std::string dead_letter_topic;
  std::string mastodon_token;
  std::size_t threads = 0;
  Duration checkpoint_interval{};
  Duration retention{};
  bool json_logs = false;

  // The shares of the memory budget that are not the engine's.
  [[nodiscard]] std::size_t store_bytes() const { return engine.memory_budget / 16; }
  [[nodiscard]] std::size_t kafka_bytes() const { return engine.memory_budget / 32; }
  [[nodiscard]] std::size_t body_bytes() const { return engine.memory_budget / 8; }
};

}  // namespace groundswell::config
