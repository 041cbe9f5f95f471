#pragma once
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/result.h"

namespace groundswell::store {

// Puts any number of records in order of time, by a merge sort on disk. A record with no time stays
// after the timed one before it, or after the earliest if there is none.
class Spool {
 public:
  // Takes a new path, which the caller removes.
  static Result<Spool> Create(const std::filesystem::path& path, std::size_t memory_bytes);

  Status Add(const RecordBatch& batch);
  // After the last Add: the next records in their stored form, or none at the end.
  Result<std::vector<std::string>> Take();
  // Runs on any thread.
  static RecordBatch Decode(const std::vector<std::string>& records);

  [[nodiscard]] double progress() const {
    return static_cast<double>(taken_) / static_cast<double>(added_ + 1);
  }

 private:
  // Stands before each record's bytes, in memory and on disk.
  struct Header {
    std::int64_t millis = 0;
    std::uint64_t number = 0;  // In the order of adding.
    std::uint64_t size = 0;
  };
  // A sorted stretch of the file.
  struct Run {
    std::uint64_t next = 0;
    std::uint64_t end = 0;
    std::string buffer;
    std::size_t used = 0;  // Of `buffer`.
    Header head;           // Of the record that comes next.
  };
  // A time, and then a place that keeps the order in which equal times came.
  using Entry = std::pair<std::int64_t, std::size_t>;

  Spool(std::fstream file, std::size_t memory_bytes);
  Status WriteRun();
  Status StartMerge();
  // Puts the run's next record, if it has one, on the heap.
  Status Offer(std::size_t run);
  Result<std::string_view> Read(Run& run, std::size_t size);

  std::fstream file_;
  std::size_t memory_bytes_;
  std::string unsorted_;
  std::vector<Entry> entries_;  // Places in `unsorted_`; while merging, a heap of runs.
  std::vector<Run> runs_;
  bool merging_ = false;
  std::optional<Time> last_time_;
  std::uint64_t added_ = 0;
  std::uint64_t taken_ = 0;
  // The earliest timed record is kept aside, to come out first.
  std::optional<Time> earliest_time_;
  std::string earliest_;
  std::uint64_t earliest_number_ = 0;
};

}  // namespace groundswell::store
