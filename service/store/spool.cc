#include "store/spool.h"

#include "formats/stored.h"

namespace groundswell::store {

Result<Spool> Spool::Create(const std::filesystem::path& directory, std::size_t memory_bytes) {
  ASSIGN_OR_RETURN(auto db, Database::Open(directory, memory_bytes));
  return Spool(std::move(db));
}

Status Spool::Add(const RecordBatch& batch) {
  Batch writes;
  proto::Record stored;
  for (const Record& record : batch.records) {
    if (record.post.time) last_time_ = record.post.time;
    stored.Clear();
    formats::Write(record, stored);
    writes.Put(Key(Table::kLog, last_time_ ? 1U : 0U, last_time_.value_or(Time{}), added_++),
               stored.SerializeAsString());
  }
  return db_->Write(writes, Sync::kLater);
}

Result<std::vector<std::string>> Spool::Take() {
  constexpr std::size_t kBatchRecords = 2048;
  const Key timed_end = Key(Table::kLog, 1U).End();
  std::vector<std::string> records;
  if (taken_ == 0) RETURN_IF_ERROR(TakeFrom(next_timed_, timed_end, 1, records));
  RETURN_IF_ERROR(TakeFrom(next_leading_, Key(Table::kLog, 1U), kBatchRecords, records));
  RETURN_IF_ERROR(TakeFrom(next_timed_, timed_end, kBatchRecords, records));
  taken_ += records.size();
  return records;
}

Status Spool::TakeFrom(Key& from, const Key& to, std::size_t most,
                       std::vector<std::string>& records) {
  const Key start = std::exchange(from, to);
  return db_->Scan(start, to, Order::kAscending, [&](const Key& key, std::string_view value) {
    if (records.size() == most) {
      from = key;
      return false;
    }
    records.emplace_back(value);
    return true;
  });
}

RecordBatch Spool::Decode(const std::vector<std::string>& records) {
  formats::BatchBuilder builder({}, records.size());
  proto::Record stored;
  for (const std::string& bytes : records) {
    CHECK(formats::Parse(bytes, stored));
    formats::Read(stored, builder);
  }
  return std::move(builder).Finish({});
}

}  // namespace groundswell::store
