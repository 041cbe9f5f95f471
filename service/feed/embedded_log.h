#pragma once
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "codec/log_chunk.h"
#include "feed/feed.h"
#include "store/database.h"

namespace groundswell::feed {

// A log of one partition inside the store, for a service with no Kafka. Checkpoints cut its front.
// It holds records as they were decoded when they were sent.
class EmbeddedLog : public Feed {
 public:
  // With more than this unread, Append refuses.
  static constexpr std::int64_t kMostUnreadRecords = 2'000'000;
  static constexpr std::int64_t kMostUnreadBytes = 1LL << 30;

  static Result<std::unique_ptr<EmbeddedLog>> Open(store::Database& db, const Positions& positions,
                                                   Wake wake);
  EmbeddedLog(store::Database& db, Offset next, Offset end, Wake wake);

  // Returns once all the records are durable, or none is. Fails with kBusy when the reader is too
  // far behind. Any thread may call it.
  Status Append(std::vector<codec::LogChunk> chunks, Time now);

  Poll Read(const std::function<bool(PartitionId)>& wanted) override;
  [[nodiscard]] const FeedState& state() const override { return state_; }

 private:
  Status ReadInto(RawBatch& batch);

  store::Database& db_;
  Wake wake_;
  FeedState state_;
  bool introduced_ = false;
  std::mutex appending_;
  std::atomic<std::int64_t> next_;
  std::atomic<std::int64_t> end_;  // Moves only after a sync, so nothing unsynced is read.
  std::atomic<std::int64_t> unread_bytes_ = 0;  // Of what this process has appended.
};

}  // namespace groundswell::feed
