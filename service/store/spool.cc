#include "store/spool.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <functional>

#include "codec/stored.h"
#include "ingest/batch_builder.h"

namespace groundswell::store {
namespace {

// Records before the first timed one sort as this.
constexpr std::int64_t kLeading = -1;

Error DiskFailure() {
  return {
      Code::kUnavailable,
      fmt::format(
          "cannot sort in the temporary directory: {}; set TMPDIR to one with room for the input",
          std::strerror(errno))};
}

}  // namespace

Spool::Spool(std::fstream file, std::size_t memory_bytes)
    : file_(std::move(file)), memory_bytes_(memory_bytes) {}

Result<Spool> Spool::Create(const std::filesystem::path& path, std::size_t memory_bytes) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary | std::ios::trunc);
  if (!file) return DiskFailure();
  return Spool(std::move(file), memory_bytes);
}

Status Spool::Add(const RecordBatch& batch) {
  unsorted_.reserve(memory_bytes_);
  proto::Record stored;
  for (const Record& record : batch.records) {
    if (record.post.time) last_time_ = record.post.time;
    stored.Clear();
    codec::Write(record, stored);
    const Header header{last_time_ ? ToMillis(*last_time_) : kLeading, added_,
                        stored.ByteSizeLong()};
    const std::size_t held = unsorted_.size() + 2 * entries_.size() * sizeof(Entry);
    if (held + sizeof header + header.size > memory_bytes_) RETURN_IF_ERROR(WriteRun());
    entries_.emplace_back(header.millis, unsorted_.size());
    unsorted_.append(reinterpret_cast<const char*>(&header), sizeof header);
    stored.AppendToString(&unsorted_);
    if (record.post.time && (!earliest_time_ || *record.post.time < *earliest_time_)) {
      earliest_time_ = record.post.time;
      earliest_.assign(unsorted_, unsorted_.size() - header.size);
      earliest_number_ = added_;
    }
    ++added_;
  }
  return {};
}

Status Spool::WriteRun() {
  std::ranges::sort(entries_);
  const std::uint64_t begin = runs_.empty() ? 0 : runs_.back().end;
  runs_.push_back({.next = begin, .end = begin + unsorted_.size()});
  for (const auto& [millis, at] : entries_) {
    Header header;
    std::memcpy(&header, &unsorted_[at], sizeof header);
    file_.write(&unsorted_[at], static_cast<std::streamsize>(sizeof header + header.size));
  }
  entries_.clear();
  unsorted_.clear();
  return file_.flush() ? Status() : DiskFailure();
}

Status Spool::StartMerge() {
  RETURN_IF_ERROR(WriteRun());
  unsorted_.shrink_to_fit();
  entries_.shrink_to_fit();
  for (std::size_t run = 0; run < runs_.size(); ++run) RETURN_IF_ERROR(Offer(run));
  return {};
}

Result<std::vector<std::string>> Spool::Take() {
  constexpr std::size_t kBatchRecords = 2048;
  constexpr std::size_t kBatchBytes = 1 << 20;
  std::vector<std::string> records;
  if (!std::exchange(merging_, true)) {
    RETURN_IF_ERROR(StartMerge());
    if (earliest_time_) records.push_back(std::move(earliest_));
  }
  for (std::size_t bytes = 0;
       !entries_.empty() && records.size() < kBatchRecords && bytes < kBatchBytes;) {
    std::ranges::pop_heap(entries_, std::greater());
    const std::size_t run = entries_.back().second;
    entries_.pop_back();
    ASSIGN_OR_RETURN(const std::string_view record, Read(runs_[run], runs_[run].head.size));
    if (!earliest_time_ || runs_[run].head.number != earliest_number_)
      bytes += records.emplace_back(record).size();
    RETURN_IF_ERROR(Offer(run));
  }
  taken_ += records.size();
  return records;
}

Status Spool::Offer(std::size_t run) {
  Run& from = runs_[run];
  if (from.next == from.end && from.used == from.buffer.size()) return {};
  ASSIGN_OR_RETURN(const std::string_view header, Read(from, sizeof(Header)));
  std::memcpy(&from.head, header.data(), sizeof(Header));
  entries_.emplace_back(from.head.millis, run);
  std::ranges::push_heap(entries_, std::greater());
  return {};
}

Result<std::string_view> Spool::Read(Run& run, std::size_t size) {
  if (run.buffer.size() - run.used < size) {
    const std::size_t block =
        std::clamp<std::size_t>(memory_bytes_ / runs_.size() / 2, 4 << 10, 1 << 20);
    const std::size_t more = std::min<std::uint64_t>(std::max(size, block), run.end - run.next);
    run.buffer.erase(0, std::exchange(run.used, 0));
    const std::size_t kept = run.buffer.size();
    run.buffer.resize(kept + more);
    file_.seekg(static_cast<std::streamoff>(run.next));
    if (!file_.read(&run.buffer[kept], static_cast<std::streamsize>(more))) return DiskFailure();
    run.next += more;
  }
  return std::string_view(run.buffer).substr(std::exchange(run.used, run.used + size), size);
}

RecordBatch Spool::Decode(const std::vector<std::string>& records) {
  ingest::BatchBuilder builder({}, records.size());
  proto::Record stored;
  for (const std::string& bytes : records) {
    CHECK(codec::Parse(bytes, stored));
    builder.Start({stored.offset()}, codec::TimeIf(stored.has_logged(), stored.logged()));
    builder.Add(codec::Read(stored));
  }
  return std::move(builder).Finish({});
}

}  // namespace groundswell::store
