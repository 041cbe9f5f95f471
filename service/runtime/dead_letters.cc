#include "runtime/dead_letters.h"

#include <spdlog/spdlog.h>

namespace groundswell::runtime {

DeadLetters::DeadLetters(std::unique_ptr<clients::KafkaProducer> producer)
    : producer_(std::move(producer)), thread_([this](const std::stop_token& stop) { Run(stop); }) {}

void DeadLetters::Add(const RecordBatch& batch) {
  constexpr std::size_t kOverhead = 128;
  for (const Record& record : batch.records) {
    if (record.rejected == nullptr) continue;
    const std::scoped_lock lock(mutex_);
    if (queued_bytes_ > kMostQueuedBytes) {
      ++state_.expired;
      continue;
    }
    queued_bytes_ += record.rejected->bytes.size() + kOverhead;
    queue_.emplace_back(
        fmt::format("{}/{}/{}", batch.partition.value, record.offset.value, Name(record.fate)),
        record.rejected->bytes);
    added_.notify_one();
  }
}

ReceiverState DeadLetters::state() const {
  const std::scoped_lock lock(mutex_);
  ReceiverState state = state_;
  state.waiting = queue_.size();
  return state;
}

// A stop waits for what is queued.
void DeadLetters::Run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [this] { return !queue_.empty(); })) {
    const auto letters = std::exchange(queue_, {});
    queued_bytes_ = 0;
    lock.unlock();
    Status status;
    for (const auto& [key, value] : letters) {
      if (Status sent = producer_->Send(key, value); !sent.ok()) status = sent;
    }
    if (Status flushed = producer_->Flush(); !flushed.ok()) status = flushed;
    lock.lock();
    (status.ok() ? state_.sent : state_.failures) += letters.size();
    if (!status.ok() && state_.problem.empty())
      spdlog::warn("dead letters: {}", status.error().message);
    state_.problem = status.ok() ? "" : status.error().message;
  }
}

}  // namespace groundswell::runtime
