#include "feed/file_feed.h"

#include <fmt/core.h>

namespace groundswell::feed {
namespace {

constexpr int kLineBits = 40;  // An offset is the file's index, then the line's number.

}  // namespace

FileFeed::FileFeed(std::vector<InputFile> files) : files_(std::move(files)) {
  for (const InputFile& file : files_) {
    std::error_code unknown;
    const std::uint64_t size = std::filesystem::file_size(file.path, unknown);
    total_bytes_ += unknown ? 0 : size;
  }
}

Result<std::optional<RawBatch>> FileFeed::Next() {
  RawBatch batch;
  while (!batch.full() && file_ < files_.size()) {
    if (const Status status = Fill(batch); !status.ok()) {
      return Error{status.error().code,
                   fmt::format("{}: {}", files_[file_].name, status.error().message)};
    }
  }
  if (batch.records.empty()) return std::nullopt;
  return batch;
}

Status FileFeed::Fill(RawBatch& batch) {
  if (!reader_) {
    ASSIGN_OR_RETURN(reader_, ByteReader::Open(files_[file_].path));
  }
  if (unread_.empty()) {
    ASSIGN_OR_RETURN(unread_, reader_->Read());
  }
  if (unread_.empty()) {
    EndLine(std::exchange(partial_, {}), batch);
    finished_bytes_ += reader_->consumed();
    reader_.reset();
    line_ = 0;
    ++file_;
  }
  while (!unread_.empty() && !batch.full()) {
    const std::size_t end = unread_.find('\n');
    const std::string_view piece = unread_.substr(0, end);
    const bool ends_line = end != std::string_view::npos;
    unread_.remove_prefix(ends_line ? end + 1 : unread_.size());
    if (ends_line && partial_.empty()) {
      EndLine(piece, batch);
      continue;
    }
    if (partial_.size() <= RawBatch::kLargestRecord) partial_ += piece;
    if (ends_line) EndLine(std::exchange(partial_, {}), batch);
  }
  return {};
}

void FileFeed::EndLine(std::string_view line, RawBatch& batch) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (++line_ == 1 && line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  if (line.find_first_not_of(" \t\r") == std::string_view::npos) return;
  batch.Append({static_cast<std::int64_t>(file_ << kLineBits) + line_}, std::nullopt, line);
}

double FileFeed::progress() const {
  const std::uint64_t read = finished_bytes_ + (reader_ ? reader_->consumed() : 0);
  return static_cast<double>(read) / static_cast<double>(total_bytes_ + 1);
}

std::string FileFeed::Describe(Offset offset) const {
  return fmt::format("{} line {}", files_[offset.value >> kLineBits].name,
                     offset.value & ((std::int64_t{1} << kLineBits) - 1));
}

}  // namespace groundswell::feed
