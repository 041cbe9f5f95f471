#pragma once
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/raw_batch.h"
#include "core/result.h"

namespace groundswell::feed {

using SteadyTime = std::chrono::steady_clock::time_point;
using Positions = std::map<PartitionId, Position>;

struct Delivery {
  RawBatch batch;
  SteadyTime present_since;  // The log is known to have held these records since then.
};

struct Poll {
  // Where reading starts: for a new partition, or for one whose records were skipped. They come
  // before the deliveries.
  std::map<PartitionId, Offset> starts;
  std::vector<Delivery> deliveries;
};

struct PartitionState {
  Offset next;              // After the last record delivered.
  Offset end;               // As last known.
  bool at_end = false;      // The log has confirmed that it holds nothing more.
  bool leaderless = false;  // It cannot be read, and holds up no other.
};

inline constexpr std::string_view kConnecting = "connecting to Kafka";  // The mildest problem.

struct FeedState {
  std::map<PartitionId, PartitionState> partitions;
  bool reached = false;    // It has answered at least once.
  bool halted = false;     // It will deliver nothing more until someone acts on `problem`.
  bool failing = false;    // The log is there, but a partition cannot be read, try after try.
  bool taken = false;      // Another instance is reading it, so this one must end.
  bool contested = false;  // Another instance may be, so nothing must be sent yet.
  std::string problem;     // Empty when all is well.

  // Whether one who has read a partition up to `next` has all of it.
  [[nodiscard]] bool IsAtEnd(PartitionId id, Offset next) const {
    const auto found = partitions.find(id);
    return found != partitions.end() && found->second.at_end && found->second.next == next;
  }
  // The same, or all that can be had of it for now.
  [[nodiscard]] bool HasNoMore(PartitionId id, Offset next) const {
    const auto found = partitions.find(id);
    return IsAtEnd(id, next) ||
           (found != partitions.end() && found->second.leaderless && found->second.next == next);
  }
};

// A partitioned log that is read from stored positions. One thread calls it.
class Feed {
 public:
  // Called from any thread when Read may have something new.
  using Wake = std::function<void()>;

  virtual ~Feed() = default;

  // Up to one batch of each partition that `wanted` allows. Does not wait.
  virtual Poll Read(const std::function<bool(PartitionId)>& wanted) = 0;
  [[nodiscard]] virtual const FeedState& state() const = 0;
  // Tells whoever watches the log how far a checkpoint has come. Nothing depends on it.
  virtual void Announce(const Positions& /*positions*/) {}
};

}  // namespace groundswell::feed
