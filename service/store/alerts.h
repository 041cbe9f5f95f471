#pragma once
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/alert.h"
#include "store/database.h"
#include "store/texts.h"

namespace groundswell::store {

// Every alert event, in order. It is also the outbox: each receiver has a cursor into it.
class Alerts {
 public:
  using Filter = std::function<bool(const AlertEvent&)>;

  explicit Alerts(Database& db) : db_(db), texts_(db) {}

  static void Add(const AlertEvent& event, Batch& batch);

  // Up to `limit` events after `seq`, oldest first.
  [[nodiscard]] Result<std::vector<AlertEvent>> After(EventSeq seq, std::size_t limit) const;
  // The latest event of up to `limit` alerts that were raised before `before`, if it passes
  // `wanted`, which sees it without post text. The newest alert is first, so none ever moves.
  [[nodiscard]] Result<std::vector<AlertEvent>> Latest(AlertId before, std::size_t limit,
                                                       const Filter& wanted) const;
  // The newest event that passes `wanted`. Neither that nor the caller gets its posts' text.
  [[nodiscard]] Result<std::optional<AlertEvent>> LastThat(const Filter& wanted) const;
  [[nodiscard]] Result<bool> HasEnded(AlertId id) const;
  // One alert's events, oldest first.
  [[nodiscard]] Result<std::vector<AlertEvent>> Of(AlertId id) const;

  // Drops the events before `horizon`, but for the latest of an alert that is still open.
  // Returns the posts that those show, sorted.
  Result<std::vector<PostKey>> Expire(Time horizon);
  // Rewrites the events whose labels or terms rest on posts that are erased.
  Status EraseUnsupported();

 private:
  Status Fill(AlertEvent& event) const;
  Result<std::vector<AlertEvent>> WithTexts(std::vector<AlertEvent> events) const;

  Database& db_;
  Texts texts_;
};

}  // namespace groundswell::store
