#include "cli/reading_notes.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/report.h"
#include "ingest/decoder.h"

namespace groundswell::cli {

void ReadingNotes::Add(const RecordBatch& batch) {
  constexpr std::size_t kRejectionsShown = 5;
  for (const Record& record : batch.records) {
    if (record.fate == Fate::kAccepted) {
      saw_post_ = true;
      saw_time_ = saw_time_ || record.post.time;
      saw_author_ = saw_author_ || !record.post.author.empty();
    } else if (record.rejected != nullptr && rejections_.size() < kRejectionsShown) {
      rejections_.push_back(
          fmt::format("{}: {}", feed_.Describe(record.offset), record.rejected->reason));
    }
  }
}

std::vector<std::string> ReadingNotes::Lines() const {
  std::vector<std::string> lines = rejections_;
  for (const feed::FileFeed::Damage& damage : feed_.damage()) {
    const bool shown = std::ranges::any_of(rejections_, [&damage](const std::string& line) {
      return line.starts_with(damage.file) && line.ends_with(damage.cause);
    });
    if (!shown) lines.push_back(fmt::format("{}: {}", damage.file, damage.cause));
  }
  if (saw_post_ && !saw_time_) {
    lines.emplace_back("No post has a time. If a field holds one, name it with --time-field.");
  }
  if (saw_post_ && !saw_author_) lines.emplace_back(ingest::kNoAuthors);
  return lines;
}

Status CheckUsable(const Counts& counts, std::span<const std::string> notes) {
  if (counts[Fate::kAccepted] > 0) return {};
  if (counts.settled() == 0) return Error{Code::kInvalidInput, "there are no records to read"};
  std::string report = ReportCounts(counts, notes);
  report.pop_back();
  return Error{Code::kInvalidInput, fmt::format("none of the {} records is a usable post\n{}",
                                                counts.settled(), report)};
}

}  // namespace groundswell::cli
