#pragma once
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "clients/kafka_client.h"
#include "core/result.h"

namespace groundswell::clients {

// Writes to one Kafka topic, in order for each key, and with every replica's acknowledgement.
// One thread calls it. A failure is kConflict if the same record would fail again, and otherwise
// kUnavailable.
class KafkaProducer {
 public:
  static Result<std::unique_ptr<KafkaProducer>> Create(const KafkaConnection& connection,
                                                       std::string kafka_topic);
  KafkaProducer(KafkaConnection connection, std::string kafka_topic);

  // Queues a record, waiting while the queue is full. With no key, any partition takes it.
  Status Send(std::string_view key, std::string_view value);
  // Waits for all that is queued, at most 10 seconds a record. Fails if any since the last Flush
  // was not written, or at `stop`.
  Status Flush(const std::stop_token& stop = {});

 private:
  Status Connect();
  [[nodiscard]] Status Check(rd_kafka_resp_err_t error);

  KafkaConnection connection_;
  std::string kafka_topic_;
  rd_kafka_resp_err_t failure_ = RD_KAFKA_RESP_ERR_NO_ERROR;
  bool suspect_ = false;  // The handle has failed, and is to be replaced.
  std::unique_ptr<KafkaClient> client_;
};

}  // namespace groundswell::clients
