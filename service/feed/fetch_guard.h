#pragma once
#include <cstddef>
#include <optional>

#include "core/raw_batch.h"

namespace groundswell::feed {

// Tells when what a Kafka consumer has fetched no longer fits the memory budget. librdkafka unpacks
// a producer's batch whole, and no slice seals before every partition has given one, so no setting
// bounds this when partitions are many and batches large.
class FetchGuard {
 public:
  explicit FetchGuard(std::size_t memory_budget) : budget_(memory_budget) {}

  void Saw(const RawBatch& batch) {
    records_ += batch.records.size();
    bytes_ += batch.bytes.size();
  }

  struct Queues {
    std::size_t messages = 0;
    std::size_t filled = 0;  // Partitions that have some.
    std::size_t partitions = 0;
  };
  // Whether they hold so much that the memory is worth a look.
  [[nodiscard]] bool AreLarge(const Queues& queues) const { return BytesOf(queues) > budget_ / 8; }
  // The budget that would do, if large queues have brought the process near this one.
  [[nodiscard]] std::optional<std::size_t> BudgetNeeded(const Queues& queues,
                                                        std::size_t resident_bytes) const {
    constexpr std::size_t kStep = 256 << 20;
    if (!AreLarge(queues) || resident_bytes < budget_ / 8 * 7) return std::nullopt;
    // The rest of the process grows with the budget too.
    const std::size_t needed = budget_ + 2 * BytesOf(queues) / queues.filled * queues.partitions;
    return (needed + kStep - 1) / kStep * kStep;
  }

 private:
  static constexpr std::size_t kBytesOfMessage = 300;  // Besides its own.

  [[nodiscard]] std::size_t BytesOf(const Queues& queues) const {
    return queues.messages * (kBytesOfMessage + bytes_ / records_);
  }

  std::size_t budget_;
  std::size_t records_ = 1;
  std::size_t bytes_ = 0;
};

}  // namespace groundswell::feed
