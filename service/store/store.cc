#include "store/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <random>

#include "proto/store.pb.h"
#include "store/messages.h"

namespace groundswell::store {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr Duration kDelayedAfter = 10min;

std::string NewId() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

Status CheckFormat(std::optional<std::int64_t> version, const fs::path& directory) {
  if (version <= Store::kFormatVersion) return {};
  return Error{Code::kInvalidConfig,
               fmt::format("{} has format {}, and this version reads up to {}; run a newer one",
                           directory.string(), *version, Store::kFormatVersion)};
}

std::string Serialise(const Committed& committed, std::uint64_t journal_step) {
  proto::Progress progress;
  progress.set_journal_step(journal_step);
  progress.set_frontier(committed.frontier.value);
  progress.set_last_alert(committed.last_alert.value);
  progress.set_last_event(committed.last_event.value);
  progress.mutable_topic_ids_issued()->Assign(committed.topic_ids_issued.begin(),
                                              committed.topic_ids_issued.end());
  return progress.SerializeAsString();
}

Key Meta(std::string_view name) { return Key(Table::kMeta, name); }

}  // namespace

Store::Store(std::unique_ptr<Database> db) : db_(std::move(db)) {}

Result<std::unique_ptr<Store>> Store::Open(const fs::path& directory, std::string_view source,
                                           std::size_t memory_bytes, rocksdb::Env* env) {
  const fs::path own = directory / "store";
  std::error_code error;
  // It holds what people wrote, so other users of the machine are kept out.
  if (fs::create_directories(own, error)) fs::permissions(own, fs::perms::owner_all, error);
  if (error) {
    return Error{Code::kUnavailable,
                 fmt::format("data_dir: cannot make {}: {}", own.string(), error.message())};
  }
  ASSIGN_OR_RETURN(auto db, Database::Open(own, memory_bytes, env));
  ASSIGN_OR_RETURN(const auto version, db->GetNumber(Meta("format")));
  RETURN_IF_ERROR(CheckFormat(version, directory));
  auto store = std::make_unique<Store>(std::move(db));
  if (!version) RETURN_IF_ERROR(store->Initialise(source));
  RETURN_IF_ERROR(store->Load());
  RETURN_IF_ERROR(store->CheckSource(source));
  return store;
}

Status Store::Adopt(const fs::path& directory, std::size_t memory_bytes, Time now) {
  ASSIGN_OR_RETURN(auto db,
                   Database::Open(directory / "store", memory_bytes, nullptr, Origin::kCopy));
  ASSIGN_OR_RETURN(const auto version, db->GetNumber(Meta("format")));
  RETURN_IF_ERROR(CheckFormat(version, directory));
  Store store(std::move(db));
  ASSIGN_OR_RETURN(const auto generations, store.checkpoints().List());
  if (generations.empty()) return Error{Code::kDamaged, "the backup holds no checkpoint"};
  RETURN_IF_ERROR(store.checkpoints().Load(generations.front()));
  RETURN_IF_ERROR(store.Load());
  return store.SetApart(now);
}

// No instance gives out a thousand ids a second for long. So one for each millisecond of the copy's
// age clears the original's, and those of any earlier restore of the same copy.
Status Store::SetApart(Time now) {
  const std::uint64_t leap = 1'000'000 + std::max<std::int64_t>((now - last_tidied()) / 1ms, 0);
  Committed committed = committed_;
  committed.last_alert.value += leap;
  for (std::uint64_t& issued : committed.topic_ids_issued) issued += leap;
  Batch batch;
  batch.Put(Meta("id"), NewId());
  batch.Put(Meta("progress"), Serialise(committed, journal_step_));
  batch.PutNumber(Key(Table::kSkipped, committed.last_event.value),
                  static_cast<std::int64_t>(LastSeq().value + leap));
  return db_->Write(batch, Sync::kNow);
}

Status Store::Initialise(std::string_view source) {
  Batch batch;
  batch.PutNumber(Meta("format"), kFormatVersion);
  batch.Put(Meta("id"), NewId());
  batch.Put(Meta("source"), std::string(source));
  return db_->Write(batch, Sync::kNow);
}

Status Store::TakeCurrentFormat() {
  ASSIGN_OR_RETURN(const auto version, db_->GetNumber(Meta("format")));
  if (version == kFormatVersion) return {};
  RETURN_IF_ERROR(Texts(*db_).Reindex());
  Batch batch;
  batch.PutNumber(Meta("format"), kFormatVersion);
  return db_->Write(batch, Sync::kNow);
}

Status Store::Load() {
  ASSIGN_OR_RETURN(const auto id, db_->Get(Meta("id")));
  ASSIGN_OR_RETURN(const auto generation, db_->GetNumber(Meta("generation")));
  ASSIGN_OR_RETURN(const auto progress, GetMessage<proto::Progress>(*db_, Meta("progress")));
  ASSIGN_OR_RETURN(const auto last_tidied, db_->GetNumber(Meta("last_tidied")));
  id_ = id.value_or("");
  generation_ = {static_cast<std::uint64_t>(generation.value_or(0))};
  if (progress) {
    journal_step_ = progress->journal_step();
    committed_ = {.frontier = {progress->frontier()},
                  .last_alert = {progress->last_alert()},
                  .last_event = {progress->last_event()},
                  .topic_ids_issued = {progress->topic_ids_issued().begin(),
                                       progress->topic_ids_issued().end()}};
  }
  last_event_ = committed_.last_event.value;
  last_tidied_ = last_tidied.value_or(0);
  const Key skips(Table::kSkipped);
  RETURN_IF_ERROR(db_->Scan(skips, skips.End(), Order::kAscending, [this](const Key& key, auto) {
    skipped_[{key.Number(0)}] = {};
    return true;
  }));
  for (auto& [after, last] : skipped_) {
    ASSIGN_OR_RETURN(const auto number, db_->GetNumber(Key(Table::kSkipped, after.value)));
    last = {static_cast<std::uint64_t>(number.value_or(0))};
  }
  return {};
}

Status Store::CheckSource(std::string_view source) {
  ASSIGN_OR_RETURN(const auto stored_source, db_->Get(Meta("source")));
  if (stored_source == source) return {};

  // A first start with a mistyped Kafka topic has read nothing, and need not cost the directory.
  ASSIGN_OR_RETURN(const auto has_read, db_->Get(Meta("has_read")));
  if (!has_read) {
    Batch batch;
    batch.Put(Meta("source"), std::string(source));
    return db_->Write(batch, Sync::kNow);
  }
  return Error{Code::kInvalidConfig,
               fmt::format("data_dir holds the state of {}, not of {}; check brokers and "
                           "kafka_topic, or use another data_dir",
                           stored_source.value_or("another feed"), source)};
}

Status Store::Commit(Changes& changes, Time now, Sync sync) {
  Batch batch;
  const Texts texts(*db_);
  std::vector<Mark> erased;
  std::uint64_t journal_step = journal_step_;
  for (const JournalEntry& entry : changes.journal) {
    Checkpoints::AddToJournal(generation_, entry, journal_step, batch);
    if (std::holds_alternative<Watermark>(entry)) batch.Put(Meta("has_read"), {});
    if (const auto* erasure = std::get_if<Erasure>(&entry)) {
      erased.push_back(MarkOf(*erasure));
      RETURN_IF_ERROR(texts.Erase(*erasure, batch));
    }
  }
  std::ranges::sort(erased);
  for (const Edit& edit : changes.edits) RETURN_IF_ERROR(texts.Replace(edit, erased, batch));
  RETURN_IF_ERROR(history().Withdraw(changes, batch));
  for (const TopicPoint& point : changes.points) History::Add(point, batch);
  for (const Frame& frame : changes.frames) History::Add(frame, erased, batch);
  for (const LineageEvent& event : changes.lineage) History::Add(event, batch);
  Committed committed = committed_;
  for (AlertEvent& event : changes.events) {
    CHECK(event.seq > committed.last_event);
    event.delayed = event.logged && now - *event.logged > kDelayedAfter;
    Alerts::Add(event, batch);
    Texts::Add(event.posts, event.time, erased, batch);
    committed.last_event = event.seq;
    committed.last_alert = std::max(committed.last_alert, event.id);
  }
  // The lanes are noted before any topic is, so that a restore can skip ahead in each.
  if (changes.frontier > committed.frontier ||
      changes.topic_ids_issued.size() > committed.topic_ids_issued.size()) {
    committed.frontier = std::max(committed.frontier, changes.frontier);
    committed.topic_ids_issued = changes.topic_ids_issued;
  } else if (batch.size() == 0) {
    return {};
  }
  batch.Put(Meta("progress"), Serialise(committed, journal_step));
  RETURN_IF_ERROR(db_->Write(batch, sync));
  committed_ = std::move(committed);
  journal_step_ = journal_step;
  last_event_ = committed_.last_event.value;
  return {};
}

Result<Committed> Store::LastCommitted() const {
  Committed committed = committed_;
  const auto is_open = [](const AlertEvent& event) { return !IsEnding(event.state); };
  ASSIGN_OR_RETURN(committed.open,
                   alerts().Latest({std::numeric_limits<std::uint64_t>::max()},
                                   std::numeric_limits<std::size_t>::max(), is_open));
  committed.last_event = LastSeq();
  return committed;
}

EventSeq Store::LastSeq() const {
  return skipped_.empty() ? last_event() : std::max(last_event(), skipped_.rbegin()->second);
}

std::uint64_t Store::EventsBetween(EventSeq after, EventSeq last) const {
  if (last <= after) return 0;
  std::uint64_t count = last.value - after.value;
  for (const auto& [from, to] : skipped_) {
    if (after <= from && to < last) count -= to.value - from.value;
  }
  return count;
}

Result<Generation> Store::NextGeneration() {
  Batch batch;
  batch.PutNumber(Meta("generation"), static_cast<std::int64_t>(generation_.value + 1));
  RETURN_IF_ERROR(db_->Write(batch, Sync::kLater));  // Whatever uses it is synced after it.
  return generation_ = {generation_.value + 1};
}

Status Store::Tidy(Time data_time, Duration retention, Time now) {
  const Time horizon = data_time - retention;
  RETURN_IF_ERROR(history().Thin(data_time, horizon));
  ASSIGN_OR_RETURN(const auto still_shown, alerts().Expire(horizon));
  RETURN_IF_ERROR(Texts(*db_).Expire(horizon, still_shown));
  RETURN_IF_ERROR(alerts().EraseUnsupported());
  RETURN_IF_ERROR(history().EraseUnsupported());
  for (const Table table : {Table::kText, Table::kEvent, Table::kPoint, Table::kLog})
    RETURN_IF_ERROR(db_->Scrub(table));
  Batch batch;
  batch.PutNumber(Meta("last_tidied"), ToMillis(now));
  RETURN_IF_ERROR(db_->Write(batch, Sync::kLater));
  last_tidied_ = ToMillis(now);
  return {};
}

}  // namespace groundswell::store
