#pragma once
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/result.h"
#include "store/key.h"

namespace rocksdb {
class Env;
}

namespace groundswell::store {

// Writes that take effect together, in order, or not at all.
class Batch {
 public:
  void Put(Key key, std::string value) {
    writes_.push_back({std::move(key), {}, std::move(value)});
  }
  void PutNumber(Key key, std::int64_t number) { Put(std::move(key), std::to_string(number)); }
  void Delete(Key key) { writes_.push_back({std::move(key), {}, {}}); }
  void DeleteRange(Key from, Key to) { writes_.push_back({std::move(from), std::move(to), {}}); }
  [[nodiscard]] std::size_t size() const { return writes_.size(); }

 private:
  friend class Database;
  struct Write {
    Key key;
    std::optional<Key> end;
    std::optional<std::string> value;
  };
  std::vector<Write> writes_;
};

enum class Sync : bool { kLater, kNow };
enum class Order : bool { kAscending, kDescending };
// A copy by Database::CopyTo may have no write-ahead log.
enum class Origin : bool { kOwn, kCopy };

// The one place that speaks to RocksDB. Thread-safe. Failures are kUnavailable, or kDamaged when
// a checksum does not match.
class Database {
 public:
  // Return false to stop.
  using Visitor = std::function<bool(const Key& key, std::string_view value)>;

  // Makes it if the directory is new. Fails with kConflict if another process has it open, and
  // with kDamaged, touching nothing, if it has lost a file. `env` stands in for the disk, in tests
  // that lose writes.
  static Result<std::unique_ptr<Database>> Open(const std::filesystem::path& directory,
                                                std::size_t memory_bytes,
                                                rocksdb::Env* env = nullptr,
                                                Origin origin = Origin::kOwn);
  struct Handles;
  explicit Database(std::unique_ptr<Handles> handles);
  ~Database();

  Status Write(const Batch& batch, Sync sync);
  [[nodiscard]] Result<std::optional<std::string>> Get(const Key& key) const;
  [[nodiscard]] Result<std::optional<std::int64_t>> GetNumber(const Key& key) const;
  // Visits the keys from `from` up to but not including `to`, all of one table.
  Status Scan(const Key& from, const Key& to, Order order, const Visitor& visit) const;

  // Adds checkpoint keys, given in order, as one synced file. Unlike a write of this size, it
  // holds up no other and is not copied in memory.
  Status AddFile(std::span<const std::pair<Key, std::string_view>> entries);
  // Removes the files of AddFile that lie wholly in the range.
  Status DropFiles(const Key& from, const Key& to);

  // Rewrites a table, so that what was deleted from it leaves the disk.
  Status Scrub(Table table);
  // Makes a consistent copy in a directory that does not exist yet.
  Status CopyTo(const std::filesystem::path& directory);

 private:
  std::unique_ptr<Handles> handles_;
};

// Any number of deletes that need not take effect together, written a batch at a time.
class Sweep {
 public:
  explicit Sweep(Database& db) : db_(db) {}

  Batch& batch() { return batch_; }
  // Call it between items. False once a write has failed.
  bool Continue() { return batch_.size() < 4096 || Finish().ok(); }
  Status Finish() {
    if (status_.ok()) status_ = db_.Write(std::exchange(batch_, {}), Sync::kLater);
    return status_;
  }

 private:
  Database& db_;
  Batch batch_;
  Status status_;
};

}  // namespace groundswell::store
