#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.h"
#include "core/topic_source.h"

namespace groundswell::engine {

// What the engine keeps for each model, whether or not it runs: how many topic ids it has given
// out, and the memory that it was made with. It does not move, since models point into it.
class Lanes {
 public:
  static constexpr std::uint64_t kOfDetector = 0;
  static constexpr std::uint64_t kOfWatches = TopicIds::kLanes - 1;

  explicit Lanes(std::size_t memory_budget);
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;

  TopicIds& ids(std::uint64_t lane) { return ids_[lane]; }
  // A model with stored state keeps its size when another is added beside it. Others get `share`.
  std::size_t MemoryFor(std::uint64_t lane, bool has_state, std::size_t share);

  [[nodiscard]] std::vector<std::uint64_t> Issued() const;
  // Never gives out one of these.
  void Skip(std::span<const std::uint64_t> issued);

  [[nodiscard]] std::string Save() const;
  // Fails with kDamaged, or with kInvalidConfig if the memory budget has shrunk.
  Status Restore(std::string_view bytes);

 private:
  std::size_t memory_budget_;
  std::array<TopicIds, TopicIds::kLanes> ids_;
  std::array<std::size_t, TopicIds::kLanes> memory_bytes_{};
};

}  // namespace groundswell::engine
