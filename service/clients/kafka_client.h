#pragma once
#include <librdkafka/rdkafka.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "clients/kafka_connection.h"
#include "core/result.h"

namespace groundswell::clients {

// Owns one of librdkafka's objects.
template <auto Destroy>
struct Destroyer {
  void operator()(auto* object) const { Destroy(object); }
};
template <typename T, auto Destroy>
using Owned = std::unique_ptr<T, Destroyer<Destroy>>;

// How long any one question to the brokers may take.
inline constexpr int kKafkaTimeoutMillis = 3000;

using PartitionList = Owned<rd_kafka_topic_partition_list_t, rd_kafka_topic_partition_list_destroy>;
using KafkaMessage = Owned<rd_kafka_message_t, rd_kafka_message_destroy>;
using KafkaEvent = Owned<rd_kafka_event_t, rd_kafka_event_destroy>;
using KafkaQueue = Owned<rd_kafka_queue_t, rd_kafka_queue_destroy>;

inline std::span<rd_kafka_topic_partition_t> ItemsOf(const PartitionList& list) {
  return {list->elems, static_cast<std::size_t>(list->cnt)};
}

// One librdkafka handle, made from the user's properties and ours.
class KafkaClient {
 public:
  using Properties = std::map<std::string, std::string>;

  // The user's properties override `defaults`. Fails with kInvalidConfig, naming the property.
  static Result<std::unique_ptr<KafkaClient>> Create(rd_kafka_type_t type,
                                                     const KafkaConnection& connection,
                                                     const Properties& defaults);
  KafkaClient() = default;
  KafkaClient(const KafkaClient&) = delete;
  KafkaClient& operator=(const KafkaClient&) = delete;
  ~KafkaClient();

  [[nodiscard]] rd_kafka_t* get() const { return handle_; }
  // Has `ask(handle, options, queue)` make one admin request, and waits for its answer or timeout.
  KafkaEvent Administer(rd_kafka_admin_op_t operation, auto ask) const {
    const KafkaQueue answers(rd_kafka_queue_new(handle_));
    const Owned<rd_kafka_AdminOptions_t, rd_kafka_AdminOptions_destroy> limits(
        rd_kafka_AdminOptions_new(handle_, operation));
    rd_kafka_AdminOptions_set_request_timeout(limits.get(), kKafkaTimeoutMillis, nullptr, 0);
    ask(handle_, limits.get(), answers.get());
    return KafkaEvent(rd_kafka_queue_poll(answers.get(), -1));
  }
  // `error` in words, with the latest failure of a connection, which usually names the cause.
  [[nodiscard]] std::string Explain(rd_kafka_resp_err_t error) const;
  // Whether a partition has been gone from its broker, after which a consumer reads on at its old
  // offset in whatever log it finds. Only one with ReaderProperties knows.
  [[nodiscard]] bool lost_a_partition() const { return lost_a_partition_; }

 private:
  static void OnTokenDue(rd_kafka_t* handle, const char* settings, void* self);
  static void OnLog(const rd_kafka_t* handle, int level, const char* facility, const char* line);

  rd_kafka_t* handle_ = nullptr;
  bool debugging_ = false;  // The user has set `debug`.
  std::atomic<bool> lost_a_partition_ = false;
  mutable std::mutex mutex_;
  std::string last_failure_;
  std::string token_file_;
  std::string token_extensions_;
};

// For a consumer that reads so many partitions, whose queues share `all_queue_bytes`.
KafkaClient::Properties ReaderProperties(const std::string& group, std::size_t all_queue_bytes,
                                         std::size_t partitions);

}  // namespace groundswell::clients
