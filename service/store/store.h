#pragma once
#include <atomic>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "core/changes.h"
#include "store/alerts.h"
#include "store/checkpoints.h"
#include "store/cursors.h"
#include "store/database.h"
#include "store/history.h"

namespace groundswell::store {

// One data directory. One thread commits; any may read, write checkpoints or tidy.
class Store {
 public:
  static constexpr std::int64_t kFormatVersion = 2;

  // Makes the directory if it is new. `source` names the feed that positions refer to; a store
  // that was made for another is refused, as is one of a later format.
  static Result<std::unique_ptr<Store>> Open(const std::filesystem::path& directory,
                                             std::string_view source, std::size_t memory_bytes,
                                             rocksdb::Env* env = nullptr);
  // Checks a copy of a store, and sets it apart from the original, which may have gone on until
  // `now`: it gets an id of its own, and numbers its topics, alerts and events from far ahead.
  static Status Adopt(const std::filesystem::path& directory, std::size_t memory_bytes, Time now);
  explicit Store(std::unique_ptr<Database> db);

  // Call it before anything else is written to a store that may be of an earlier format. From
  // then on earlier versions refuse it.
  Status TakeCurrentFormat();

  // One atomic, synced write of the journal, the outbox and history. It marks each event
  // as delayed or not, as of `now`.
  Status Commit(Changes& changes, Time now, Sync sync = Sync::kNow);

  // Call it when a checkpoint is taken, right after a Commit. Later entries replay on top of it.
  Result<Generation> NextGeneration();

  // Applies the retention, counted back from `data_time`, and clears erased text from the disk.
  Status Tidy(Time data_time, Duration retention, Time now);

  // Random, and fixed when the directory was made.
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] EventSeq last_event() const { return {last_event_.load()}; }
  // How many events there have been after one, up to and including another.
  [[nodiscard]] std::uint64_t EventsBetween(EventSeq after, EventSeq last) const;
  // Results of the slices before it may have been shown, so no new input may change them.
  [[nodiscard]] SliceId committed_frontier() const { return committed_.frontier; }
  [[nodiscard]] Result<Committed> LastCommitted() const;
  [[nodiscard]] Time last_tidied() const { return FromMillis(last_tidied_.load()); }

  Database& database() { return *db_; }
  Checkpoints checkpoints() const { return Checkpoints(*db_); }
  Alerts alerts() const { return Alerts(*db_); }
  Cursors cursors() const { return Cursors(*db_); }
  History history() const { return History(*db_); }

 private:
  Status Initialise(std::string_view source);
  Status Load();
  Status CheckSource(std::string_view source);
  Status SetApart(Time now);
  // The highest that has been given out or skipped.
  [[nodiscard]] EventSeq LastSeq() const;

  std::unique_ptr<Database> db_;
  std::string id_;
  Generation generation_;
  std::uint64_t journal_step_ = 0;
  Committed committed_;  // Without the open alerts.
  // For each restore, the last event before it and the last number that it skipped.
  std::map<EventSeq, EventSeq> skipped_;
  std::atomic<std::uint64_t> last_event_ = 0;
  std::atomic<std::int64_t> last_tidied_ = 0;
};

}  // namespace groundswell::store
