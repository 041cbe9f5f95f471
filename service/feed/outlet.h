#pragma once
#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "clients/kafka_connection.h"
#include "core/result.h"

namespace groundswell::feed {

struct OutletOptions {
  std::string target;  // kafka://HOST:PORT[,HOST:PORT]/TOPIC, or a service's http(s):// address.
  clients::KafkaConnection kafka;  // But for its brokers.
  std::string token;
};

// Where `publish` writes. One thread calls it.
class Outlet {
 public:
  // With its framing, this is within what a Kafka broker takes unless told otherwise.
  static constexpr std::size_t kLargestRecord = 999'000;

  static Result<std::unique_ptr<Outlet>> Open(const OutletOptions& options);
  virtual ~Outlet() = default;

  // Returns once all are durable. After kUnavailable some may be, and the call can be repeated;
  // any other failure will not pass. No record may hold a line's end.
  virtual Status Send(std::span<const std::string> records) = 0;
};

}  // namespace groundswell::feed
