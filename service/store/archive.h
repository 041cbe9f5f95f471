#pragma once
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/changes.h"
#include "core/result.h"
#include "text/mutes.h"

namespace groundswell::store {

class Store;

// The store as routes, receivers and the log may read it: everything that comes out has been
// redacted by the mutes of that moment. Any thread may call it.
// The calls are those of Alerts, History and Store, which say more of each.
class Archive {
 public:
  using CurrentMutes = std::function<std::shared_ptr<const text::Mutes>()>;
  using Filter = std::function<bool(const AlertEvent&)>;

  Archive(const Store& store, CurrentMutes mutes) : store_(store), mutes_(std::move(mutes)) {}

  [[nodiscard]] EventSeq last_event() const;
  [[nodiscard]] std::uint64_t EventsBetween(EventSeq after, EventSeq last) const;
  [[nodiscard]] Result<std::vector<AlertEvent>> EventsAfter(EventSeq seq, std::size_t limit) const;
  [[nodiscard]] Result<std::vector<AlertEvent>> LatestEvents(AlertId before, std::size_t limit,
                                                             const Filter& wanted) const;
  [[nodiscard]] Result<std::optional<AlertEvent>> LastEventThat(const Filter& wanted) const;
  [[nodiscard]] Result<std::vector<AlertEvent>> EventsOf(AlertId id) const;

  [[nodiscard]] Result<std::optional<Listing>> TopicsAt(Time time, std::string_view model) const;
  [[nodiscard]] Result<std::optional<TopicPoint>> LastPoint(TopicId topic) const;
  [[nodiscard]] Result<std::vector<TopicPoint>> Points(TopicId topic, Time from, Time to) const;
  [[nodiscard]] Result<std::vector<LineageEvent>> LineageOf(TopicId topic) const;
  [[nodiscard]] Result<TopicId> Successor(TopicId topic) const;

 private:
  template <typename Found>
  Result<Found> Redacted(Result<Found> found) const;

  const Store& store_;
  CurrentMutes mutes_;
};

}  // namespace groundswell::store
