#include "ingest/framing/table.h"

#include <absl/strings/match.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include "ingest/framing/csv_row.h"
#include "ingest/framing/table_posts.h"
#include "ingest/json.h"

namespace groundswell::ingest {
namespace {

using Quotes = CsvRow::Quotes;
using State = CsvRow::State;

// How databases and data frames write that there is no value.
bool IsNull(std::string_view cell) {
  constexpr auto kNulls = std::to_array<std::string_view>(
      {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None", "\\N"});
  return cell.size() <= 4 && std::ranges::count(kNulls, cell) > 0;
}

class Table : public LineCutter {
 public:
  Table(RecordSink sink, char line_end, TableHeader header, const Options& options)
      : LineCutter(std::move(sink), line_end),
        header_(std::move(header)),
        posts_([this](std::int64_t line, const RawContent& record) { Emit(line, record); },
               options.times),
        row_(header_.separator) {}

 private:
  Status OnLine(std::int64_t number, std::string_view line) override {
    if (number <= header_.line) return {};
    if (open_.empty()) first_line_ = number;
    const State state = open_.empty() ? row_.Start(line, Quotes::kStrict) : row_.Continue(line);
    if (state == State::kWhole && (open_.empty() || (Fits() && !JoinsBareRows(line)))) {
      open_.clear();
      return TakeRow();
    }
    open_.append(line).push_back(line_end());
    return state == State::kOpen && open_.size() <= RawBatch::kLargestRecord ? Status() : Recover();
  }

  Status OnEnd() override {
    while (!open_.empty()) RETURN_IF_ERROR(Recover());
    return posts_.Finish();
  }

  [[nodiscard]] bool Fits() const {
    const auto reaches = [this](Field field) {
      return header_.columns[field].value_or(0) < row_.size();
    };
    return row_.filled() <= header_.names.size() && reaches(Field::kText) && reaches(Field::kTime);
  }

  // In TSV that is never quoted, one text may start with a quote and a later one end with one.
  [[nodiscard]] bool JoinsBareRows(std::string_view last) const {
    const auto is_row = [this](std::string_view line) {
      return std::ranges::count(line, '\t') + 1 == std::ssize(header_.names);
    };
    return header_.separator == '\t' && is_row(last) &&
           is_row(std::string_view(open_).substr(0, open_.find(line_end())));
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
    return posts_.Add({.line = first_line_, .problem = "its quotes do not pair up"});
  }

  Status TakeRow() {
    if (row_.filled() == 0 || RepeatsHeader()) return {};
    if (!Fits()) {
      return posts_.Add({.line = first_line_,
                         .problem = fmt::format("it has {} cells, and the header {}", row_.size(),
                                                header_.names.size())});
    }
    TableRow row{.line = first_line_, .label = header_.label ? row_[*header_.label] : ""};
    for (std::size_t field = 0; field < kFieldCount; ++field) {
      const std::string_view cell = header_.columns[field] ? row_[*header_.columns[field]] : "";
      row.cells[field] = IsNull(cell) ? "" : cell;
    }
    row.cells[Field::kText] = row_[*header_.columns[Field::kText]];
    row.cells[Field::kText] = Unescaped(row.cells[Field::kText]);
    return posts_.Add(row);
  }

  // Valid until the next row. Early versions of twarc write the text as JSON has it.
  std::string_view Unescaped(std::string_view text) {
    if (header_.escapes_newlines && text.find("\\u") != std::string_view::npos) {
      thread_local JsonParser parser;
      if (Json string; parser.Parse(fmt::format("\"{}\"", text), string) == simdjson::SUCCESS)
        return unescaped_ = string.Text();
    }
    if (!HasEscapedNewline(text)) return text;
    return unescaped_ = absl::StrReplaceAll({text.data(), text.size()}, {{"\\n", "\n"}});
  }

  // In a table of an unknown tool, "C:\new" is none.
  [[nodiscard]] bool HasEscapedNewline(std::string_view text) const {
    for (std::size_t at = 0; (at = text.find("\\n", at)) != std::string_view::npos; at += 2) {
      if (header_.escapes_newlines || at + 2 == text.size() || !absl::ascii_islower(text[at + 2]))
        return true;
    }
    return false;
  }

  // Exports that were joined have it more than once.
  [[nodiscard]] bool RepeatsHeader() const {
    if (header_.names.size() == 1) return false;
    for (std::size_t i = 0; i < header_.names.size(); ++i) {
      if (!absl::EqualsIgnoreCase({row_[i].data(), row_[i].size()}, header_.names[i])) return false;
    }
    return true;
  }

  TableHeader header_;
  TablePosts posts_;
  CsvRow row_;
  std::int64_t first_line_ = 0;
  std::string unescaped_;
  std::string open_;  // The lines of a row that has not ended, each with its end.
};

}  // namespace

std::unique_ptr<Cutter> CutTable(RecordSink sink, char line_end, TableHeader header,
                                 const Options& options) {
  return std::make_unique<Table>(std::move(sink), line_end, std::move(header), options);
}

}  // namespace groundswell::ingest
