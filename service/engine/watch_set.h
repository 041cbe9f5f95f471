#pragma once
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/rules.h"
#include "engine/frozen_state.h"
#include "engine/watch_matcher.h"
#include "models/bursts/burst_model.h"

namespace groundswell::proto {
class Watches;
}

namespace groundswell::engine {

// Gives each watch a burst model of its own, which sees only the posts that the watch matches.
class WatchSet {
 public:
  // The first few watches get a long memory, and any further ones a short one.
  static constexpr std::size_t kLargeWatches = 8;
  static constexpr std::size_t kLargeWatchBytes = 4 << 20;
  static constexpr std::size_t kSmallWatchBytes = 128 << 10;

  struct Entry {
    Watch watch;
    std::size_t memory_bytes = 0;
    std::unique_ptr<models::BurstModel> model;
    std::uint64_t matches = 0;
    // Its model has had a slice, and so knows since when it has matched nothing.
    bool started = false;
    std::vector<SlicePost> matched;  // During one Learn.
  };
  // Takes what one watch's model reported.
  using Report = std::function<void(const Watch&, const models::Outcome&)>;

  explicit WatchSet(const models::ModelContext& context) : context_(context) {}

  // A watch keeps its baseline unless its filter changes. Returns the ids of those that lost it.
  // Requires watches in order of id.
  std::vector<std::string> Replace(std::span<const Watch> watches);

  // `records` has the record of each post of the slice.
  void Learn(const Slice& slice, std::span<const Record* const> records, const Report& report);
  // Calls `change(model, outcome)` on each watch's model, in order of id.
  void ForEach(const std::function<void(models::BurstModel&, models::Outcome&)>& change,
               const Report& report);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  // Null if no such watch is in effect.
  [[nodiscard]] const models::BurstModel* Find(std::string_view id) const;

  [[nodiscard]] FrozenState::Saver Freeze() const;
  Status Restore(const proto::Watches& saved);

 private:
  [[nodiscard]] Entry MakeEntry(const Watch& watch, std::size_t memory_bytes) const;
  void Index();

  models::ModelContext context_;
  std::vector<Entry> entries_;
  WatchMatcher matcher_;
  // Those that are new or have an open alert. During Learn, also those with a post.
  std::vector<std::uint32_t> due_;
  std::vector<std::uint32_t> matches_;
  models::Outcome outcome_;
};

}  // namespace groundswell::engine
