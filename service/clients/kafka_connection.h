#pragma once
#include <map>
#include <string>

namespace groundswell::clients {

// How to reach a cluster.
struct KafkaConnection {
  std::string brokers;
  std::map<std::string, std::string> properties;  // librdkafka's. They may hold secrets.
  std::string token_file;                         // For OAUTHBEARER. Something else keeps it fresh.
};

}  // namespace groundswell::clients
