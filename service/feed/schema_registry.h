#pragma once
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clients/http_client.h"
#include "ingest/formats/avro.h"

namespace groundswell::feed {

// Reads Avro by the schemas of a Confluent Schema Registry, each of which it asks for once.
// One thread calls it.
class SchemaRegistry {
 public:
  // It may hold a user and a password.
  explicit SchemaRegistry(std::string url) : url_(std::move(url)) {}

  // `header` is the schema's id from the message's headers, or empty if `bytes` start with it.
  // Nothing if they are not Avro that the registry knows. Fails if it cannot be asked.
  Result<std::optional<std::string>> ToJson(std::string_view bytes, std::string_view header);

 private:
  // Null for a schema of another kind, or none.
  Result<std::unique_ptr<ingest::AvroReader>> Fetch(const std::string& path);
  // Appends those that it refers to, and then it. False if it is not there or not Avro.
  Result<bool> Collect(const std::string& path, int& asks_left, std::vector<std::string>& schemas);

  std::string url_;
  clients::HttpClient client_{std::chrono::seconds(3)};
  std::map<std::string, std::unique_ptr<ingest::AvroReader>, std::less<>> readers_;  // By id.
};

}  // namespace groundswell::feed
