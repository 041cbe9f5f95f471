#include "feed/embedded_log.h"

#include "proto/store.pb.h"
#include "store/messages.h"

namespace groundswell::feed {
namespace {

using store::Key;
using store::Table;

Key EndKey() { return Key(Table::kMeta, "log_end"); }
Key ChunkKey(std::int64_t end) { return Key(Table::kLog, static_cast<std::uint64_t>(end)); }

}  // namespace

Result<std::unique_ptr<EmbeddedLog>> EmbeddedLog::Open(store::Database& db,
                                                       const Positions& positions, Wake wake) {
  ASSIGN_OR_RETURN(const auto end, db.GetNumber(EndKey()));
  const Offset next = positions.empty() ? Offset{} : positions.begin()->second.next;
  auto log = std::make_unique<EmbeddedLog>(db, next, Offset{end.value_or(0)}, std::move(wake));
  log->introduced_ = !positions.empty();
  return log;
}

EmbeddedLog::EmbeddedLog(store::Database& db, Offset next, Offset end, Wake wake)
    : db_(db),
      wake_(std::move(wake)),
      state_{.reached = true},
      next_(next.value),
      end_(end.value) {}

Status EmbeddedLog::Append(std::vector<codec::LogChunk> chunks, Time now) {
  const std::scoped_lock lock(appending_);
  if (end_ - next_ > kMostUnreadRecords || unread_bytes_ > kMostUnreadBytes) {
    return Error{Code::kBusy, "the service is far behind its log; send these posts again shortly"};
  }
  store::Batch writes;
  std::int64_t end = end_;
  std::int64_t bytes = 0;
  for (codec::LogChunk& chunk : chunks) {
    proto::LogChunk place;
    place.set_first_offset(end);
    place.set_logged(ToMillis(now));
    place.AppendToString(&chunk.bytes);
    end += chunk.records;
    bytes += std::ssize(chunk.bytes);
    if (chunk.records > 0) writes.Put(ChunkKey(end), std::move(chunk.bytes));
  }
  writes.PutNumber(EndKey(), end);
  RETURN_IF_ERROR(db_.Write(writes, store::Sync::kNow));
  unread_bytes_ += bytes;
  end_ = end;
  wake_();
  return {};
}

Poll EmbeddedLog::Read(const std::function<bool(PartitionId)>& wanted) {
  Poll poll;
  if (!std::exchange(introduced_, true)) poll.starts[{}] = {next_};
  if (next_ < end_ && wanted({}) && !state_.halted) {
    RawBatch batch;
    const Status status = ReadInto(batch);
    state_.problem = status.ok() ? "" : status.error().message;
    state_.halted = !status.ok() && status.error().code == Code::kDamaged;
    if (!batch.records.empty()) {
      poll.deliveries.push_back({std::move(batch), std::chrono::steady_clock::now()});
    }
  }
  const std::int64_t end = end_;
  state_.partitions[{}] = {.next = {next_}, .end = {end}, .at_end = next_ == end};
  return poll;
}

Status EmbeddedLog::ReadInto(RawBatch& batch) {
  RETURN_IF_ERROR(store::ScanMessages<proto::LogChunk>(
      db_, ChunkKey(next_ + 1), ChunkKey(end_ + 1), store::Order::kAscending,
      [&](const Key&, const proto::LogChunk& chunk) {
        if (chunk.first_offset() != next_) return false;
        std::int64_t offset = chunk.first_offset();
        const Time logged = FromMillis(chunk.logged());
        for (const std::string& record : chunk.undecoded())
          batch.Append({offset++}, logged, record);
        for (const proto::Record& record : chunk.records())
          batch.Append({offset++}, logged, codec::Read(record));
        unread_bytes_ -= std::min<std::int64_t>(unread_bytes_, chunk.ByteSizeLong());
        next_ = offset;
        return !batch.full();
      }));
  if (!batch.records.empty()) return {};
  return Error{Code::kDamaged,
               "the embedded log lacks records that were not read; restore a backup"};
}

}  // namespace groundswell::feed
