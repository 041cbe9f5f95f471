#include "ingest/framing/table_posts.h"

#include <fmt/core.h>

#include <utility>

#include "text/one_line.h"

namespace groundswell::ingest {

TablePosts::HeldRow::HeldRow(const TableRow& row) : line_(row.line) {
  for (std::size_t i = 0; i < ends_.size(); ++i) {
    bytes_ += i < kFieldCount ? row.cells[i] : i == kFieldCount ? row.label : row.problem;
    ends_[i] = static_cast<std::uint32_t>(bytes_.size());
  }
}

TableRow TablePosts::HeldRow::Get() const {
  TableRow row{.line = line_, .label = Part(kFieldCount), .problem = Part(kFieldCount + 1)};
  for (std::size_t i = 0; i < kFieldCount; ++i) row.cells[i] = Part(i);
  return row;
}

std::string_view TablePosts::HeldRow::Part(std::size_t i) const {
  const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
  return std::string_view(bytes_).substr(begin, ends_[i] - begin);
}

TablePosts::TablePosts(RecordSink sink, const TimeHints& hints)
    : sink_(std::move(sink)), hints_(hints) {}

Status TablePosts::Add(const TableRow& row) {
  if (!serial_days_) serial_days_ = IsSerialDay(WrittenTimeOf(row.cells).text);
  hints_.serial_days = serial_days_.value_or(false);
  const TimeReading reading = TimeOf(row.cells, hints_);
  if (hints_.order == DateOrder::kUnknown) hints_.order = reading.shows;
  if (reading.ambiguous || (!held_.empty() && hints_.order == DateOrder::kUnknown)) {
    held_bytes_ += held_.emplace_back(row).bytes();
    return held_bytes_ <= kMostHeldBytes ? Status() : Undecided();
  }
  for (; !held_.empty(); held_.pop_front()) {
    const TableRow earlier = held_.front().Get();
    Emit(earlier, TimeOf(earlier.cells, hints_));
  }
  Emit(row, reading);
  return {};
}

void TablePosts::Emit(const TableRow& row, const TimeReading& reading) const {
  if (!row.problem.empty())
    return sink_(row.line, Parsed{.fate = Fate::kMalformed, .reason = row.problem});
  if (!reading.problem.empty())
    return sink_(row.line, Parsed{.fate = Fate::kBadTime, .reason = reading.problem});
  PostBuffers buffers;
  Parsed parsed{.post = PostOf(row.cells, reading.time, buffers)};
  parsed.post.label = row.label;
  sink_(row.line, parsed);
}

Error TablePosts::Undecided() const {
  const TableRow row = held_.front().Get();
  return {Code::kInvalidInput, fmt::format("line {}: in '{}', {}", row.line,
                                           text::OneLine(WrittenTimeOf(row.cells).text, 100),
                                           TimeOf(row.cells, hints_).problem)};
}

}  // namespace groundswell::ingest
