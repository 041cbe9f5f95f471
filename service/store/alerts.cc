#include "store/alerts.h"

#include <algorithm>
#include <utility>

#include "codec/support.h"
#include "store/messages.h"

namespace groundswell::store {
namespace {

Result<std::vector<EventSeq>> EventsOf(const Database& db, AlertId id) {
  std::vector<EventSeq> all;
  const Key alert(Table::kAlert, id.value);
  RETURN_IF_ERROR(db.Scan(alert, alert.End(), Order::kAscending, [&all](const Key& key, auto) {
    all.push_back({key.Number(1)});
    return true;
  }));
  return all;
}

// Whether the event is the last so far of an alert that has not ended.
Result<bool> IsOpen(const Database& db, const AlertEvent& event) {
  if (IsEnding(event.state)) return false;
  ASSIGN_OR_RETURN(const auto life, EventsOf(db, event.id));
  return !life.empty() && life.back() == event.seq;
}

}  // namespace

void Alerts::Add(const AlertEvent& event, Batch& batch) {
  proto::AlertEvent stored;
  codec::Write(event, stored);
  batch.Put(Key(Table::kEvent, event.seq.value), stored.SerializeAsString());
  batch.Put(Key(Table::kAlert, event.id.value, event.seq.value), {});
}

Result<std::vector<AlertEvent>> Alerts::After(EventSeq seq, std::size_t limit) const {
  std::vector<AlertEvent> events;
  RETURN_IF_ERROR(ScanMessages<proto::AlertEvent>(db_, Key(Table::kEvent, seq.value).End(),
                                                  Key(Table::kEvent).End(), Order::kAscending,
                                                  [&](const Key&, const proto::AlertEvent& stored) {
                                                    events.push_back(codec::Read(stored));
                                                    return events.size() < limit;
                                                  }));
  return WithTexts(std::move(events));
}

Result<std::vector<AlertEvent>> Alerts::Latest(AlertId before, std::size_t limit,
                                               const Filter& wanted) const {
  std::vector<AlertEvent> events;
  Status status;
  RETURN_IF_ERROR(db_.Scan(Key(Table::kAlert), Key(Table::kAlert, before.value), Order::kDescending,
                           [&](const Key& key, auto) {
                             if (std::exchange(before.value, key.Number(0)) == key.Number(0))
                               return true;
                             const auto stored = GetMessage<proto::AlertEvent>(
                                 db_, Key(Table::kEvent, key.Number(1)));
                             if (!stored.ok()) status = stored.error();
                             if (!stored.ok() || !stored.value()) return stored.ok();
                             if (AlertEvent event = codec::Read(*stored.value()); wanted(event))
                               events.push_back(std::move(event));
                             return events.size() < limit;
                           }));
  RETURN_IF_ERROR(status);
  return WithTexts(std::move(events));
}

Result<bool> Alerts::HasEnded(AlertId id) const {
  ASSIGN_OR_RETURN(const auto life, EventsOf(db_, id));
  if (life.empty()) return true;
  ASSIGN_OR_RETURN(const auto last,
                   GetMessage<proto::AlertEvent>(db_, Key(Table::kEvent, life.back().value)));
  return !last || IsEnding(codec::Read(*last).state);
}

Result<std::optional<AlertEvent>> Alerts::LastThat(const Filter& wanted) const {
  std::optional<AlertEvent> found;
  const Key all(Table::kEvent);
  RETURN_IF_ERROR(ScanMessages<proto::AlertEvent>(
      db_, all, all.End(), Order::kDescending, [&](const Key&, const proto::AlertEvent& stored) {
        if (AlertEvent event = codec::Read(stored); wanted(event)) found = std::move(event);
        return !found;
      }));
  return found;
}

Result<std::vector<AlertEvent>> Alerts::Of(AlertId id) const {
  ASSIGN_OR_RETURN(const auto life, EventsOf(db_, id));
  std::vector<AlertEvent> events;
  for (const EventSeq seq : life) {
    ASSIGN_OR_RETURN(const auto stored,
                     GetMessage<proto::AlertEvent>(db_, Key(Table::kEvent, seq.value)));
    if (stored) events.push_back(codec::Read(*stored));
  }
  return WithTexts(std::move(events));
}

Result<std::vector<PostKey>> Alerts::Expire(Time horizon) {
  std::vector<PostKey> shown;
  Sweep sweep(db_);
  Batch& batch = sweep.batch();
  Status status;
  const Key all(Table::kEvent);
  RETURN_IF_ERROR(ScanMessages<proto::AlertEvent>(
      db_, all, all.End(), Order::kAscending, [&](const Key& key, const proto::AlertEvent& stored) {
        if (stored.time() >= ToMillis(horizon)) return false;
        const Result<bool> open = IsOpen(db_, codec::Read(stored));
        if (!open.ok()) status = open.error();
        if (!open.ok()) return false;
        if (open.value()) {
          for (const proto::Example& post : stored.posts()) shown.push_back({post.key()});
          return true;
        }
        batch.Delete(key);
        batch.Delete(Key(Table::kPoint, stored.topic(), FromMillis(stored.time())));
        batch.Delete(Key(Table::kAlert, stored.id(), stored.seq()));
        return sweep.Continue();
      }));
  RETURN_IF_ERROR(status);
  RETURN_IF_ERROR(sweep.Finish());
  std::ranges::sort(shown);
  return shown;
}

Status Alerts::EraseUnsupported() {
  Sweep sweep(db_);
  Status status;
  const Key all(Table::kEvent);
  RETURN_IF_ERROR(ScanMessages<proto::AlertEvent>(
      db_, all, all.End(), Order::kAscending, [&](const Key&, const proto::AlertEvent& stored) {
        AlertEvent event = codec::Read(stored);
        status = Fill(event);
        if (!status.ok()) return false;
        codec::DropUnsupported(event);
        if (event.label != stored.label() || event.first_label != stored.first_label() ||
            std::ssize(event.terms) != stored.terms_size()) {
          Add(event, sweep.batch());
        }
        return sweep.Continue();
      }));
  RETURN_IF_ERROR(status);
  return sweep.Finish();
}

// Its first label is its firing's, and an ending has the label of the event before it.
Status Alerts::Fill(AlertEvent& event) const {
  if (event.state != AlertState::kFiring) {
    ASSIGN_OR_RETURN(auto earlier, EventsOf(db_, event.id));
    std::erase_if(earlier, [&event](EventSeq seq) { return seq >= event.seq; });
    if (earlier.size() > 2) earlier = {earlier.front(), earlier.back()};
    for (const EventSeq seq : earlier) {
      ASSIGN_OR_RETURN(const auto stored,
                       GetMessage<proto::AlertEvent>(db_, Key(Table::kEvent, seq.value)));
      if (stored) std::ranges::move(codec::Read(*stored).posts, std::back_inserter(event.sources));
    }
  }
  RETURN_IF_ERROR(texts_.Fill(event.sources));
  return texts_.Fill(event.posts);
}

Result<std::vector<AlertEvent>> Alerts::WithTexts(std::vector<AlertEvent> events) const {
  for (AlertEvent& event : events) RETURN_IF_ERROR(Fill(event));
  return events;
}

}  // namespace groundswell::store
