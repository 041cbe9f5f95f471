#include "store/database.h"

#include <fmt/core.h>
#include <rocksdb/convenience.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>
#include <rocksdb/utilities/checkpoint.h>

#include <charconv>

namespace groundswell::store {

struct Database::Handles {
  std::filesystem::path directory;
  std::unique_ptr<rocksdb::DB> db;
  std::vector<rocksdb::ColumnFamilyHandle*> families;  // Default, checkpoints, log.

  [[nodiscard]] rocksdb::ColumnFamilyHandle* Family(Table table) const {
    return families[table == Table::kCheckpoint ? 1 : table == Table::kLog ? 2 : 0];
  }

  [[nodiscard]] Status Check(const rocksdb::Status& status) const {
    if (status.ok()) return {};
    return Error{status.IsCorruption() ? Code::kDamaged : Code::kUnavailable,
                 fmt::format("the store in {}: {}", directory.string(), status.ToString())};
  }
};

namespace {

// RocksDB aborts when its own log file meets a full disk, and every failure comes back as a status.
class NoLog : public rocksdb::Logger {
 public:
  using rocksdb::Logger::Logv;
  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
};

std::vector<rocksdb::ColumnFamilyDescriptor> Families(std::size_t memory_bytes) {
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(memory_bytes / 4, /*num_shard_bits=*/2);
  table.cache_index_and_filter_blocks = true;
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  rocksdb::ColumnFamilyOptions usual;
  usual.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  usual.write_buffer_size = memory_bytes / 6;
  usual.target_file_size_base = 16 << 20;
  usual.compression = rocksdb::kLZ4Compression;

  // Each checkpoint stays in its own file, so that damage to one spares the other.
  rocksdb::ColumnFamilyOptions checkpoints = usual;
  checkpoints.disable_auto_compactions = true;
  // The log is written in order and cut from the front.
  rocksdb::ColumnFamilyOptions log = usual;
  log.compression = rocksdb::kNoCompression;
  return {{rocksdb::kDefaultColumnFamilyName, usual}, {"checkpoints", checkpoints}, {"log", log}};
}

// RocksDB misses neither of these files. Without CURRENT it starts a new database and deletes the
// tables of the old, and without its write-ahead log it forgets the latest commits in silence.
Status CheckFiles(const std::filesystem::path& directory, Origin origin) {
  bool has_tables = false;
  bool has_log = false;
  std::error_code unknown;  // Opening will tell.
  for (std::filesystem::directory_iterator at(directory, unknown); at != decltype(at){};
       at.increment(unknown)) {
    has_tables = has_tables || at->path().extension() == ".sst";
    has_log = has_log || at->path().extension() == ".log";
  }
  const bool lacks_current =
      (has_tables || has_log) && !std::filesystem::exists(directory / "CURRENT", unknown);
  const bool lacks_log = has_tables && !has_log && origin == Origin::kOwn;
  if (unknown || (!lacks_current && !lacks_log)) return {};
  return Error{Code::kDamaged,
               fmt::format("the store in {} lacks {}; put it back, or use restore on a backup",
                           directory.string(),
                           lacks_current ? "its file CURRENT" : "its write-ahead log, NUMBER.log")};
}

}  // namespace

Result<std::unique_ptr<Database>> Database::Open(const std::filesystem::path& directory,
                                                 std::size_t memory_bytes, rocksdb::Env* env,
                                                 Origin origin) {
  RETURN_IF_ERROR(CheckFiles(directory, origin));
  rocksdb::DBOptions options;
  if (env != nullptr) options.env = env;
  options.create_if_missing = true;
  options.create_missing_column_families = true;
  // A write that a crash cut short is dropped; damage before the end is an error, not a silent
  // loss.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.max_total_wal_size = memory_bytes;
  options.max_open_files = 256;
  options.info_log = std::make_shared<NoLog>();
  options.max_manifest_file_size = 16 << 20;
  options.stats_dump_period_sec = 0;
  options.db_host_id = "";  // Files travel in backups, and need not name the machine.

  auto handles = std::make_unique<Handles>();
  handles->directory = directory;
  rocksdb::DB* db = nullptr;
  const rocksdb::Status status =
      rocksdb::DB::Open(options, directory, Families(memory_bytes), &handles->families, &db);
  handles->db.reset(db);
  if (status.IsIOError() && status.ToString().find("/LOCK: ") != std::string::npos &&
      status.ToString().find("lock ") != std::string::npos) {
    return Error{Code::kConflict,
                 fmt::format("{} is in use by another instance; stop that one, or give this one "
                             "its own data_dir",
                             directory.string())};
  }
  RETURN_IF_ERROR(handles->Check(status));
  return std::make_unique<Database>(std::move(handles));
}

Database::Database(std::unique_ptr<Handles> handles) : handles_(std::move(handles)) {}

Database::~Database() {
  for (auto* family : handles_->families) handles_->db->DestroyColumnFamilyHandle(family);
}

Status Database::Write(const Batch& batch, Sync sync) {
  rocksdb::WriteBatch writes;
  for (const auto& [key, end, value] : batch.writes_) {
    auto* const family = handles_->Family(key.table());
    if (value) {
      writes.Put(family, key.bytes(), *value);
    } else if (end) {
      writes.DeleteRange(family, key.bytes(), end->bytes());
    } else {
      writes.Delete(family, key.bytes());
    }
  }
  rocksdb::WriteOptions options;
  options.sync = sync == Sync::kNow;
  const rocksdb::Status status = handles_->db->Write(options, &writes);
  // After a failed write RocksDB refuses all others until it is told to try again.
  if (!status.ok()) handles_->db->Resume();
  return handles_->Check(status);
}

Result<std::optional<std::string>> Database::Get(const Key& key) const {
  std::string value;
  const auto status = handles_->db->Get({}, handles_->Family(key.table()), key.bytes(), &value);
  if (status.IsNotFound()) return std::nullopt;
  RETURN_IF_ERROR(handles_->Check(status));
  return value;
}

Result<std::optional<std::int64_t>> Database::GetNumber(const Key& key) const {
  ASSIGN_OR_RETURN(const auto text, Get(key));
  if (!text) return std::nullopt;
  std::int64_t number = 0;
  if (std::from_chars(text->data(), text->data() + text->size(), number).ec != std::errc{}) {
    return handles_->Check(rocksdb::Status::Corruption("a stored number is not one")).error();
  }
  return number;
}

Status Database::Scan(const Key& from, const Key& to, Order order, const Visitor& visit) const {
  if (from.bytes() >= to.bytes()) return {};
  const rocksdb::Slice lower(from.bytes());
  const rocksdb::Slice upper(to.bytes());
  rocksdb::ReadOptions options;
  options.iterate_lower_bound = &lower;
  options.iterate_upper_bound = &upper;
  options.fill_cache = from.table() != Table::kCheckpoint && from.table() != Table::kLog;
  const std::unique_ptr<rocksdb::Iterator> at(
      handles_->db->NewIterator(options, handles_->Family(from.table())));
  const bool ascending = order == Order::kAscending;
  for (ascending ? at->SeekToFirst() : at->SeekToLast(); at->Valid();
       ascending ? at->Next() : at->Prev()) {
    if (!visit(Key::FromBytes(at->key().ToStringView()), at->value().ToStringView())) break;
  }
  return handles_->Check(at->status());
}

Status Database::AddFile(std::span<const std::pair<Key, std::string_view>> entries) {
  const std::filesystem::path path = handles_->directory / "checkpoint.partial";
  std::error_code ignored;
  // A crash can leave it as a second link to a file that is in use, which must not be overwritten.
  std::filesystem::remove(path, ignored);
  rocksdb::Options options;
  options.env = handles_->db->GetEnv();
  options.db_host_id = "";
  options.compression = rocksdb::kNoCompression;
  auto* const family = handles_->Family(Table::kCheckpoint);
  rocksdb::SstFileWriter file({}, options, family);
  rocksdb::Status status = file.Open(path);
  for (const auto& [key, value] : entries) {
    if (status.ok()) status = file.Put(key.bytes(), value);
  }
  if (status.ok()) status = file.Finish();
  rocksdb::IngestExternalFileOptions ingest;
  ingest.move_files = true;
  ingest.write_global_seqno = false;
  if (status.ok()) status = handles_->db->IngestExternalFile(family, {path}, ingest);
  std::filesystem::remove(path, ignored);
  return handles_->Check(status);
}

Status Database::DropFiles(const Key& from, const Key& to) {
  const rocksdb::Slice lower(from.bytes());
  const rocksdb::Slice upper(to.bytes());
  return handles_->Check(rocksdb::DeleteFilesInRange(
      handles_->db.get(), handles_->Family(from.table()), &lower, &upper, /*include_end=*/false));
}

Status Database::Scrub(Table table) {
  // The write-ahead log holds old values too, and goes once every family is flushed.
  RETURN_IF_ERROR(handles_->Check(handles_->db->Flush({}, handles_->families)));
  const Key from(table);
  const Key to = from.End();
  const rocksdb::Slice lower(from.bytes());
  const rocksdb::Slice upper(to.bytes());
  rocksdb::CompactRangeOptions options;
  options.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForceOptimized;
  options.exclusive_manual_compaction = false;
  return handles_->Check(
      handles_->db->CompactRange(options, handles_->Family(table), &lower, &upper));
}

Status Database::CopyTo(const std::filesystem::path& directory) {
  rocksdb::Checkpoint* made = nullptr;
  RETURN_IF_ERROR(handles_->Check(rocksdb::Checkpoint::Create(handles_->db.get(), &made)));
  const std::unique_ptr<rocksdb::Checkpoint> copier(made);
  return handles_->Check(copier->CreateCheckpoint(directory));
}

}  // namespace groundswell::store
