#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/time.h"

namespace groundswell {

// Counts are since the process started.
struct ReceiverState {
  std::string name;
  std::uint64_t sent = 0;
  std::uint64_t failures = 0;  // Tries that failed.
  std::uint64_t expired = 0;   // Events that left the store before it could take them.
  std::uint64_t refused = 0;   // Events that it would never take.
  std::uint64_t waiting = 0;
  std::string problem;  // Empty when all is well.
};

// A record that could not be used. Its bytes are not kept, since no delete could find them.
struct Rejection {
  PartitionId partition;
  Offset offset;
  Fate fate = Fate::kMalformed;
  std::string reason;
};

// How the running service is doing, by the wall clock. Nothing here reaches a result.
struct ServiceState {
  std::string name;
  std::string source;  // "kafka", "embedded" or "files".
  std::size_t memory_budget = 0;
  bool ready = false;
  std::string problem;  // Why it is not ready, or not reading. Empty when all is well.

  std::size_t partitions = 0;
  std::int64_t lag_records = 0;
  Duration lag{};                   // How long the next record to read has been in the log.
  std::optional<Time> last_record;  // When the latest one that was read entered the log.
  double posts_per_second = 0;      // As they usually enter the log.
  bool stale = false;
  std::optional<Time> last_checkpoint;

  std::vector<ReceiverState> receivers;
  std::vector<Rejection> rejections;  // The latest, newest last.
};

}  // namespace groundswell
