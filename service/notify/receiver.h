#pragma once
#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "clients/http_client.h"
#include "clients/kafka_connection.h"
#include "core/alert.h"
#include "core/result.h"
#include "notify/receiver_options.h"

namespace groundswell::notify {

// What receivers are told of the service that sends to them.
struct Sender {
  std::string name;
  std::string store_id;
  std::string public_url;  // May be empty.
  clients::KafkaConnection kafka;
};

struct Failure {
  std::string reason;  // It holds no secret and no post text.
  std::chrono::seconds retry_after{0};
  bool gone = false;  // The receiver asks to be sent nothing more.
  // If it has refused the event: for how long that is tried all the same.
  std::optional<std::chrono::seconds> patience;
};

// One place that alerts go to. One thread calls it.
class Receiver {
 public:
  struct Habits {
    // It pages nobody, so it takes delayed events and repeats too, and all strictly in order.
    bool is_record = false;
    std::chrono::seconds repeat_every{0};  // It forgets an open alert that is not sent again.
    std::chrono::seconds pause{0};         // Between two events.
  };

  virtual ~Receiver() = default;
  // Nothing if the event has arrived.
  virtual std::optional<Failure> Send(const AlertEvent& event, Time now,
                                      const std::stop_token& stop) = 0;
  // The latest event of every open alert. Called only on one that has `repeat_every`.
  virtual std::optional<Failure> Repeat(std::span<const AlertEvent> /*open*/, Time /*now*/,
                                        const std::stop_token& /*stop*/) {
    return std::nullopt;
  }
  [[nodiscard]] virtual Habits habits() const { return {}; }
};

// Each fails with kInvalidConfig, naming the key that is missing or wrong.
Result<std::unique_ptr<Receiver>> MakeReceiver(const ReceiverOptions& options,
                                               const Sender& sender);
Result<std::unique_ptr<Receiver>> MakeWebhook(const ReceiverOptions& options, const Sender& sender);
Result<std::unique_ptr<Receiver>> MakeSlack(const ReceiverOptions& options, const Sender& sender);
Result<std::unique_ptr<Receiver>> MakeAlertmanager(const ReceiverOptions& options,
                                                   const Sender& sender);
Result<std::unique_ptr<Receiver>> MakeKafka(const ReceiverOptions& options, const Sender& sender);

// Only 2xx is success.
std::optional<Failure> FailureOf(const Result<clients::HttpAnswer>& answer);

}  // namespace groundswell::notify
