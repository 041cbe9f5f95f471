#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"
#include "store/database.h"

namespace groundswell::store {

// Puts any number of records in order of time, on disk. A record with no time stays after the
// timed one before it, or after the earliest if there is none.
class Spool {
 public:
  // Takes a new directory, which the caller removes.
  static Result<Spool> Create(const std::filesystem::path& directory, std::size_t memory_bytes);

  Status Add(const RecordBatch& batch);
  // After the last Add: the next records in their stored form, or none at the end.
  Result<std::vector<std::string>> Take();
  // Runs on any thread.
  static RecordBatch Decode(const std::vector<std::string>& records);

  [[nodiscard]] double progress() const {
    return static_cast<double>(taken_) / static_cast<double>(added_ + 1);
  }

 private:
  explicit Spool(std::unique_ptr<Database> db) : db_(std::move(db)) {}
  Status TakeFrom(Key& from, const Key& to, std::size_t most, std::vector<std::string>& records);

  std::unique_ptr<Database> db_;
  std::optional<Time> last_time_;
  std::uint64_t added_ = 0;
  std::uint64_t taken_ = 0;
  Key next_timed_{Table::kLog, 1U};
  Key next_leading_{Table::kLog, 0U};
};

}  // namespace groundswell::store
