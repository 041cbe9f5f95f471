#include "store/cursors.h"

#include "proto/store.pb.h"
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
  return cursor;
}

Status Cursors::Set(std::string_view receiver, const Cursor& cursor) {
  proto::ReceiverCursor stored;
  stored.set_done(cursor.done.value);
  for (const AlertId id : cursor.open) stored.add_open_alerts(id.value);
  Batch batch;
  batch.Put(KeyOf(receiver), stored.SerializeAsString());
  return db_.Write(batch, Sync::kNow);
}

}  // namespace groundswell::store
