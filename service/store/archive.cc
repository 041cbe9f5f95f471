#include "store/archive.h"

#include "codec/redactor.h"
#include "store/store.h"

namespace groundswell::store {

template <typename Found>
Result<Found> Archive::Redacted(Result<Found> found) const {
  if (found.ok()) codec::Redactor(*mutes_()).Redact(found.value());
  return found;
}

EventSeq Archive::last_event() const { return store_.last_event(); }

std::uint64_t Archive::EventsBetween(EventSeq after, EventSeq last) const {
  return store_.EventsBetween(after, last);
}

Result<std::vector<AlertEvent>> Archive::EventsAfter(EventSeq seq, std::size_t limit) const {
  return Redacted(store_.alerts().After(seq, limit));
}

Result<std::vector<AlertEvent>> Archive::LatestEvents(AlertId before, std::size_t limit,
                                                      const Filter& wanted) const {
  return Redacted(store_.alerts().Latest(before, limit, wanted));
}

Result<std::optional<AlertEvent>> Archive::LastEventThat(const Filter& wanted) const {
  return Redacted(store_.alerts().LastThat(wanted));
}

Result<std::vector<AlertEvent>> Archive::EventsOf(AlertId id) const {
  return Redacted(store_.alerts().Of(id));
}

Result<std::optional<Listing>> Archive::TopicsAt(Time time, std::string_view model) const {
  return Redacted(store_.history().At(time, model));
}

Result<std::optional<TopicPoint>> Archive::LastPoint(TopicId topic) const {
  return Redacted(store_.history().Last(topic));
}

Result<std::vector<TopicPoint>> Archive::Points(TopicId topic, Time from, Time to) const {
  return Redacted(store_.history().Points(topic, from, to));
}

Result<std::vector<LineageEvent>> Archive::LineageOf(TopicId topic) const {
  return store_.history().LineageOf(topic);
}

Result<TopicId> Archive::Successor(TopicId topic) const {
  return store_.history().Successor(topic);
}

}  // namespace groundswell::store
