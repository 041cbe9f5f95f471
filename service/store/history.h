#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/changes.h"
#include "store/database.h"
#include "store/texts.h"

namespace groundswell::store {

// Topics as they were: a frame a minute, thinned with age, and every birth, merge, split and end.
class History {
 public:
  explicit History(Database& db) : db_(db), texts_(db) {}

  // `erased` as in Texts::Add.
  static void Add(const Frame& frame, std::span<const Mark> erased, Batch& batch);
  static void Add(const TopicPoint& point, Batch& batch);
  static void Add(const LineageEvent& event, Batch& batch);

  // Carries out its withdrawals, in what is stored and in its own frames and points.
  Status Withdraw(Changes& changes, Batch& batch) const;

  // From the latest frame that is not after `time`. Nothing if there is none.
  [[nodiscard]] Result<std::optional<Listing>> At(Time time, std::string_view model) const;
  // The topic as it was last seen.
  [[nodiscard]] Result<std::optional<TopicPoint>> Last(TopicId topic) const;
  // Oldest first, without examples. Both ends are included, and so is the last point before
  // `from`, since volume is a difference.
  [[nodiscard]] Result<std::vector<TopicPoint>> Points(TopicId topic, Time from, Time to) const;
  // The events in which the topic took part, on either side, oldest first.
  [[nodiscard]] Result<std::vector<LineageEvent>> LineageOf(TopicId topic) const;
  // The topic itself, or the one that its merges lead to.
  [[nodiscard]] Result<TopicId> Successor(TopicId topic) const;

  // Keeps one frame in 10 minutes after a day, one an hour after a week, and nothing from before
  // `horizon`. Counts are running totals, so no volume is lost with a frame.
  Status Thin(Time now, Time horizon);
  // Rewrites the points whose examples are erased or edited, as they are shown.
  Status EraseUnsupported();

 private:
  // Oldest first, and as they are stored.
  Result<std::vector<TopicPoint>> Stored(TopicId topic, Time from, Time to) const;
  // If an example is erased or edited, a term stays only if another has it, or if the topic had it
  // at about that time with examples that are whole.
  Result<TopicView> WithExamples(TopicView topic, Time time) const;
  Status ExpireLineage(Time horizon);

  Database& db_;
  Texts texts_;
};

}  // namespace groundswell::store
