#include "store/cursors.h"

#include "proto/store.pb.h"
#include "store/alerts.h"
#include "store/messages.h"

namespace groundswell::store {
namespace {

Key KeyOf(std::string_view receiver) { return Key(Table::kMeta, "cursor/", receiver); }

}  // namespace

Result<std::optional<Cursor>> Cursors::Get(std::string_view receiver) const {
  ASSIGN_OR_RETURN(const auto stored, GetMessage<proto::ReceiverCursor>(db_, KeyOf(receiver)));
  if (!stored) return std::nullopt;
  Cursor cursor{.done = {stored->done()}};
  for (const std::uint64_t id : stored->open_alerts()) cursor.open.insert({id});
  for (const auto& sent : stored->ahead())
    cursor.ahead[{sent.seq()}] = {{sent.alert()}, sent.ending()};
  return cursor;
}

Status Cursors::Set(std::string_view receiver, const Cursor& cursor) {
  proto::ReceiverCursor stored;
  stored.set_done(cursor.done.value);
  for (const AlertId id : cursor.open) stored.add_open_alerts(id.value);
  for (const auto& [seq, sent] : cursor.ahead) {
    proto::ReceiverCursor::Sent& added = *stored.add_ahead();
    added.set_seq(seq.value);
    added.set_alert(sent.alert.value);
    added.set_ending(sent.ending);
  }
  Batch batch;
  batch.Put(KeyOf(receiver), stored.SerializeAsString());
  return db_.Write(batch, Sync::kNow);
}

Result<std::vector<EventOutline>> Cursors::OutlinesAfter(EventSeq seq, std::size_t limit) const {
  std::vector<EventOutline> outlines;
  const auto add = [&](const Key&, const proto::AlertEvent& stored) {
    AlertEvent event = codec::Read(stored);
    outlines.push_back({event.seq, event.id, event.state, event.evidence.severity, event.same_as,
                        event.delayed, std::move(event.receivers)});
    return outlines.size() < limit;
  };
  RETURN_IF_ERROR(ScanMessages<proto::AlertEvent>(
      db_, Key(Table::kEvent, seq.value).End(), Key(Table::kEvent).End(), Order::kAscending, add));
  for (EventOutline& outline : outlines) {
    if (!outline.delayed) continue;
    ASSIGN_OR_RETURN(const bool has_ended, Alerts(db_).HasEnded(outline.id));
    outline.still_open = !has_ended;
  }
  return outlines;
}

}  // namespace groundswell::store
