#pragma once
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "clients/kafka_producer.h"
#include "core/service_state.h"

namespace groundswell::runtime {

// Copies rejected records to a Kafka topic, on a thread of its own. The value is the record, and
// the key is "partition/offset/reason". It never holds up the feed: what does not fit its queue,
// or cannot be written, is counted and dropped. The feed's own log still has it.
class DeadLetters {
 public:
  static constexpr std::size_t kMostQueuedBytes = 16 << 20;

  explicit DeadLetters(std::unique_ptr<clients::KafkaProducer> producer);

  void Add(const RecordBatch& batch);
  [[nodiscard]] ReceiverState state() const;

 private:
  void Run(const std::stop_token& stop);

  std::unique_ptr<clients::KafkaProducer> producer_;
  mutable std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<std::pair<std::string, std::string>> queue_;
  std::size_t queued_bytes_ = 0;
  ReceiverState state_{.name = "dead_letter_kafka_topic"};
  std::jthread thread_;
};

}  // namespace groundswell::runtime
