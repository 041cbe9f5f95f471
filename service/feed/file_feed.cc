#include "feed/file_feed.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

namespace groundswell::feed {
namespace {

using ingest::Layout;

constexpr int kLineBits = 40;  // An offset is the part's index, then the line's number.

// By either of its last two extensions, as one may be that of its compression.
Layout LayoutOfName(const std::string& name) {
  const std::filesystem::path path = absl::AsciiStrToLower(name);
  for (const std::filesystem::path& extension : {path.extension(), path.stem().extension()}) {
    if (extension == ".csv" || extension == ".tsv") return Layout::kTable;
    if (extension == ".json" || extension == ".jsonl" || extension == ".ndjson")
      return Layout::kJson;
  }
  return Layout::kUnknown;
}

}  // namespace

FileFeed::FileFeed(std::vector<InputFile> files, ingest::Options options, std::size_t memory_budget)
    : files_(std::move(files)), options_(std::move(options)), memory_budget_(memory_budget) {
  for (const InputFile& file : files_) {
    std::error_code unknown;
    const std::uint64_t size = std::filesystem::file_size(file.path, unknown);
    total_bytes_ += unknown ? 0 : size;
  }
}

Result<std::optional<RawBatch>> FileFeed::Next() {
  while (!done() && (batches_.empty() || !batches_.front().full()))
    RETURN_IF_ERROR(Advance(std::nullopt));
  return TakeBatch();
}

Result<std::optional<RawBatch>> FileFeed::Poll(Duration patience) {
  if (!done() && batches_.empty()) RETURN_IF_ERROR(Advance(patience));
  return batches_.empty() && !done() ? RawBatch() : TakeBatch();
}

std::optional<RawBatch> FileFeed::TakeBatch() {
  if (batches_.empty()) return std::nullopt;
  RawBatch batch = std::move(batches_.front());
  batches_.pop_front();
  return batch;
}

Status FileFeed::Advance(std::optional<Duration> patience) {
  Status status = ReadBlock(patience);
  if (status.ok()) return status;
  const std::string& name = splitter_ ? parts_.back().name : files_[file_].name;
  return Error{status.error().code, fmt::format("{}: {}", name, status.error().message)};
}

Status FileFeed::ReadBlock(std::optional<Duration> patience) {
  if (!reader_) {
    ASSIGN_OR_RETURN(reader_, ByteReader::Open(files_[file_].path, memory_budget_));
  }
  if (patience && !reader_->Wait(*patience)) return {};
  const Result<std::string_view> block = reader_->Read();
  if (!splitter_) BeginPart();
  if (block.ok() && !block.value().empty()) return splitter_->Add(block.value());
  if (!block.ok() && block.error().code == Code::kInvalidConfig) return block.error();
  const Result<bool> has_more = reader_->NextFile();
  RETURN_IF_ERROR(EndPart(!block.ok()     ? block.error().message
                          : has_more.ok() ? ""
                                          : has_more.error().message));
  if (has_more.ok() && has_more.value()) return {};
  finished_bytes_ += reader_->consumed();
  reader_.reset();
  ++file_;
  return {};
}

void FileFeed::BeginPart() {
  const std::string& member = reader_->member();
  const auto first = static_cast<std::int64_t>(parts_.size() << kLineBits);
  parts_.push_back({files_[file_].name + (member.empty() ? "" : "/" + member)});
  splitter_.emplace(options_, LayoutOfName(parts_.back().name),
                    [this, first](std::int64_t number, const RawContent& record) {
                      if (batches_.empty() || batches_.back().full()) batches_.emplace_back();
                      Append({first + number}, record, batches_.back());
                    });
}

Status FileFeed::EndPart(const std::string& damage) {
  if (!damage.empty()) damage_.push_back({parts_.back().name, damage});
  RETURN_IF_ERROR(splitter_->Finish(damage));
  parts_.back().unit = splitter_->unit();
  splitter_.reset();
  return {};
}

double FileFeed::progress() const {
  const std::uint64_t read = finished_bytes_ + (reader_ ? reader_->consumed() : 0);
  return static_cast<double>(read) / static_cast<double>(total_bytes_ + 1);
}

std::string FileFeed::Describe(Offset offset) const {
  const Part& part = parts_[offset.value >> kLineBits];
  return fmt::format("{} {} {}", part.name, part.unit.empty() ? splitter_->unit() : part.unit,
                     offset.value & ((std::int64_t{1} << kLineBits) - 1));
}

}  // namespace groundswell::feed
