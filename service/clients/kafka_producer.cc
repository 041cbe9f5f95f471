#include "clients/kafka_producer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace groundswell::clients {
namespace {

constexpr std::array kRefusals = {
    RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE, RD_KAFKA_RESP_ERR_RECORD_LIST_TOO_LARGE,
    RD_KAFKA_RESP_ERR_INVALID_RECORD, RD_KAFKA_RESP_ERR_TOPIC_EXCEPTION,
    RD_KAFKA_RESP_ERR_TOPIC_AUTHORIZATION_FAILED};

}  // namespace

Result<std::unique_ptr<KafkaProducer>> KafkaProducer::Create(const KafkaConnection& connection,
                                                             std::string kafka_topic) {
  auto producer = std::make_unique<KafkaProducer>(connection, std::move(kafka_topic));
  RETURN_IF_ERROR(producer->Connect());
  return producer;
}

KafkaProducer::KafkaProducer(KafkaConnection connection, std::string kafka_topic)
    : connection_(std::move(connection)), kafka_topic_(std::move(kafka_topic)) {}

Status KafkaProducer::Connect() {
  ASSIGN_OR_RETURN(client_, KafkaClient::Create(RD_KAFKA_PRODUCER, connection_,
                                                {{"enable.idempotence", "true"},
                                                 {"message.timeout.ms", "10000"},
                                                 // Or a missing Kafka topic would time out first.
                                                 {"topic.metadata.propagation.max.ms", "3000"},
                                                 {"queue.buffering.max.kbytes", "16384"},
                                                 {"compression.codec", "lz4"},
                                                 {"partitioner", "murmur2_random"}}));
  return {};
}

Status KafkaProducer::Send(std::string_view key, std::string_view value) {
  // A handle can fail for good: when it has lost track of its sequence, and in some versions when
  // the Kafka topic was made anew. What it still held is reported as failed, for the next Flush.
  if (rd_kafka_fatal_error(client_->get(), nullptr, 0) != RD_KAFKA_RESP_ERR_NO_ERROR ||
      (suspect_ && rd_kafka_outq_len(client_->get()) == 0)) {
    suspect_ = false;
    rd_kafka_flush(client_->get(), -1);
    RETURN_IF_ERROR(Connect());
  }
  while (true) {
    const rd_kafka_resp_err_t error = rd_kafka_producev(
        client_->get(), RD_KAFKA_VTYPE_TOPIC, kafka_topic_.c_str(), RD_KAFKA_VTYPE_MSGFLAGS,
        RD_KAFKA_MSG_F_COPY, RD_KAFKA_VTYPE_KEY, key.empty() ? nullptr : key.data(), key.size(),
        RD_KAFKA_VTYPE_VALUE, value.data(), value.size(), RD_KAFKA_VTYPE_OPAQUE, &failure_,
        RD_KAFKA_VTYPE_END);
    const bool full = error == RD_KAFKA_RESP_ERR__QUEUE_FULL;
    rd_kafka_poll(client_->get(), full ? 100 : 0);
    if (!full) return Check(error);
  }
}

Status KafkaProducer::Flush(const std::stop_token& stop) {
  while (rd_kafka_flush(client_->get(), 100) == RD_KAFKA_RESP_ERR__TIMED_OUT) {
    if (stop.stop_requested()) return Check(RD_KAFKA_RESP_ERR__INTR);
  }
  return Check(std::exchange(failure_, RD_KAFKA_RESP_ERR_NO_ERROR));
}

Status KafkaProducer::Check(rd_kafka_resp_err_t error) {
  if (error == RD_KAFKA_RESP_ERR_NO_ERROR) return {};
  suspect_ = true;
  if (error == RD_KAFKA_RESP_ERR__UNKNOWN_TOPIC ||
      error == RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART) {
    return Error{Code::kUnavailable,
                 fmt::format("cannot write to the Kafka topic {}: it does not exist; create it",
                             kafka_topic_)};
  }
  return Error{
      std::ranges::count(kRefusals, error) > 0 ? Code::kConflict : Code::kUnavailable,
      fmt::format("cannot write to the Kafka topic {}: {}", kafka_topic_, client_->Explain(error))};
}

}  // namespace groundswell::clients
