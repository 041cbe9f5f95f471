#include "formats/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "formats/csv_row.h"
#include "formats/native.h"
#include "text/one_line.h"

namespace groundswell::formats {
namespace {

using Quotes = CsvRow::Quotes;
using State = CsvRow::State;

// How databases and data frames write that there is no value.
bool IsNull(std::string_view cell) {
  constexpr auto kNulls = std::to_array<std::string_view>(
      {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None", "\\N"});
  return cell.size() <= 4 && std::ranges::count(kNulls, cell) > 0;
}

// A spreadsheet saves a long number as 5.70306E+17, which many rows then share.
bool IsRounded(std::string_view cell) {
  return cell.find("E+") != std::string_view::npos &&
         cell.find_first_not_of("0123456789.,E+") == std::string_view::npos;
}

struct Row {
  std::int64_t line = 0;
  Cells cells{};
  std::string_view label;
  std::string_view problem;  // If it is malformed.
};

// A row that owns its bytes.
class HeldRow {
 public:
  explicit HeldRow(const Row& row) : line_(row.line) {
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      bytes_ += i < kFieldCount ? row.cells[i] : i == kFieldCount ? row.label : row.problem;
      ends_[i] = static_cast<std::uint32_t>(bytes_.size());
    }
  }
  [[nodiscard]] Row Get() const {
    Row row{.line = line_, .label = Part(kFieldCount), .problem = Part(kFieldCount + 1)};
    for (std::size_t i = 0; i < kFieldCount; ++i) row.cells[i] = Part(i);
    return row;
  }
  [[nodiscard]] std::size_t bytes() const { return sizeof(*this) + bytes_.capacity(); }

 private:
  [[nodiscard]] std::string_view Part(std::size_t i) const {
    const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
    return std::string_view(bytes_).substr(begin, ends_[i] - begin);
  }

  std::int64_t line_;
  std::string bytes_;
  std::array<std::uint32_t, kFieldCount + 2> ends_{};
};

class Table : public LineCutter {
 public:
  Table(RecordSink sink, char line_end, TableHeader header, const Options& options)
      : LineCutter(std::move(sink), line_end),
        header_(std::move(header)),
        label_field_(options.label_field),
        hints_(options.times),
        row_(header_.separator) {}

 private:
  Status OnLine(std::int64_t number, std::string_view line) override {
    if (number <= header_.line) return {};
    if (open_.empty()) first_line_ = number;
    const State state = open_.empty() ? row_.Start(line, Quotes::kStrict) : row_.Continue(line);
    if (state == State::kWhole && (open_.empty() || Fits())) {
      open_.clear();
      return TakeRow();
    }
    open_.append(line).push_back(line_end());
    return state == State::kOpen && open_.size() <= RawBatch::kLargestRecord ? Status() : Recover();
  }

  Status OnEnd() override {
    while (!open_.empty()) RETURN_IF_ERROR(Recover());
    return held_.empty() ? Status() : Undecided();
  }

  [[nodiscard]] bool Fits() const {
    const auto reaches = [this](Field field) {
      return header_.columns[field].value_or(0) < row_.size();
    };
    return row_.filled() <= header_.names.size() && reaches(Field::kText) && reaches(Field::kTime);
  }

  // The open row is not sound, so its first line stands alone and the others are read again. Of
  // those only the last can open a row, as the rest have their quotes in pairs.
  Status Recover() {
    const std::string lines = std::exchange(open_, {});
    std::string_view rest = lines;
    const auto next = [&] {
      const std::string_view line = rest.substr(0, rest.find(line_end()));
      rest.remove_prefix(line.size() + 1);
      return line;
    };
    std::int64_t number = first_line_;
    RETURN_IF_ERROR(TakeAlone(next()));
    while (!rest.empty()) RETURN_IF_ERROR(OnLine(++number, next()));
    return {};
  }

  Status TakeAlone(std::string_view line) {
    const auto reads = [&](Quotes quotes) {
      return row_.Start(line, quotes) == State::kWhole && row_.size() >= header_.names.size() &&
             Fits();
    };
    // Many writers of TSV never quote.
    const bool may_be_bare = header_.separator == '\t' || std::ranges::count(line, '"') % 2 == 0;
    if (reads(Quotes::kLenient) || (may_be_bare && reads(Quotes::kNone))) return TakeRow();
    return Pass({.line = first_line_, .problem = "its quotes do not pair up"});
  }

  Status TakeRow() {
    if (row_.filled() == 0 || RepeatsHeader()) return {};
    if (!Fits()) {
      return Pass({.line = first_line_,
                   .problem = fmt::format("it has {} cells, and the header {}", row_.size(),
                                          header_.names.size())});
    }
    Row row{.line = first_line_, .label = header_.label ? row_[*header_.label] : ""};
    for (std::size_t field = 0; field < kFieldCount; ++field) {
      const std::string_view cell = header_.columns[field] ? row_[*header_.columns[field]] : "";
      row.cells[field] = IsNull(cell) ? "" : cell;
    }
    row.cells[Field::kText] = row_[*header_.columns[Field::kText]];
    if (IsRounded(row.cells[Field::kId])) row.cells[Field::kId] = {};
    if (IsRounded(row.cells[Field::kAuthor]) && !row.cells[Field::kHandle].empty())
      row.cells[Field::kAuthor] = {};
    return Pass(row);
  }

  // Exports that were joined have it more than once.
  [[nodiscard]] bool RepeatsHeader() const {
    if (header_.names.size() == 1) return false;
    for (std::size_t i = 0; i < header_.names.size(); ++i) {
      if (row_[i] != header_.names[i]) return false;
    }
    return true;
  }

  // Rows wait, in order, from the first whose date has two readings until one has a single one.
  Status Pass(const Row& row) {
    const std::string_view written = WrittenTime(row);
    if (!written.empty() && !std::exchange(seen_time_, true))
      hints_.serial_days = IsSerialDay(written);
    const TimeReading reading = TimeOf(row.cells, hints_);
    if (hints_.order == DateOrder::kUnknown) hints_.order = reading.shows;
    if (reading.ambiguous || (!held_.empty() && hints_.order == DateOrder::kUnknown)) {
      held_bytes_ += held_.emplace_back(row).bytes();
      return held_bytes_ <= kMostUndatedBytes ? Status() : Undecided();
    }
    for (; !held_.empty(); held_.pop_front()) {
      const Row earlier = held_.front().Get();
      Write(earlier, TimeOf(earlier.cells, hints_));
    }
    Write(row, reading);
    return {};
  }

  void Write(const Row& row, const TimeReading& reading) const {
    if (!row.problem.empty()) return Reject(row.line, Fate::kMalformed, row.problem);
    if (!reading.problem.empty()) return Reject(row.line, Fate::kBadTime, reading.problem);
    std::string buffer;
    Post post = PostOf(row.cells, reading.time, buffer);
    post.label = row.label;
    Emit(row.line, WriteNative(Fate::kAccepted, post, label_field_));
  }

  static std::string_view WrittenTime(const Row& row) {
    const std::string_view time = row.cells[Field::kTime];
    return time.empty() || time.find(':') <= 2 ? row.cells[Field::kDate] : time;
  }

  [[nodiscard]] Error Undecided() const {
    const Row row = held_.front().Get();
    return {Code::kInvalidInput,
            fmt::format("line {}: in '{}', {}", row.line, text::OneLine(WrittenTime(row), 100),
                        TimeOf(row.cells, hints_).problem)};
  }

  TableHeader header_;
  std::string label_field_;
  TimeHints hints_;
  bool seen_time_ = false;
  CsvRow row_;
  std::int64_t first_line_ = 0;
  std::string open_;  // The lines of a row that has not ended, each with its end.
  std::deque<HeldRow> held_;
  std::size_t held_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Cutter> CutTable(RecordSink sink, char line_end, TableHeader header,
                                 const Options& options) {
  return std::make_unique<Table>(std::move(sink), line_end, std::move(header), options);
}

}  // namespace groundswell::formats
