#include "ingest/framing/table_header.h"

#include <fmt/core.h>

#include <algorithm>

#include <absl/container/flat_hash_map.h>
#include "ingest/exports.h"
#include "ingest/framing/csv_row.h"
#include "text/one_line.h"

namespace groundswell::ingest {
namespace {

constexpr std::string_view kSeparators = ",;\t|";
constexpr char kNoSeparator = '\x1f';
constexpr std::size_t kLongestHeader = 64 << 10;

std::vector<std::string> CellsOf(std::string_view line, char separator) {
  CsvRow row(separator);
  std::vector<std::string> cells;
  if (line.size() > kLongestHeader) return cells;
  row.Start(line, CsvRow::Quotes::kLenient);
  cells.reserve(row.size());
  for (std::size_t i = 0; i < row.size(); ++i) cells.emplace_back(row[i]);
  return cells;
}

std::optional<std::size_t> Find(const std::vector<std::string>& names, std::string_view wanted) {
  if (wanted.empty()) return std::nullopt;
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) found = std::ranges::find(names, PlainName(wanted), PlainName);
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

void TakeFromExport(const std::vector<std::string>& names, const ByField<std::string_view>& given,
                    TableHeader& header) {
  absl::flat_hash_map<std::string, std::size_t> columns;
  for (std::size_t column = 0; column < names.size(); ++column)
    columns.emplace(PlainName(names[column]), column);
  const auto has = [&columns](std::string_view name) { return columns.contains(PlainName(name)); };
  const Export* const known = FindExport(has);
  if (known == nullptr) return;
  header.escapes_newlines = known->escapes_newlines;
  for (const auto& [field, choices] : known->fields) {
    const auto name = std::ranges::find_if(choices, has);
    if (name != choices.end() && !IsOverruled(field, given))
      header.columns[field] = columns.at(PlainName(*name));
  }
}

TableHeader Understand(std::vector<std::string> names, char separator, const Options& options) {
  TableHeader header{.separator = names.size() == 1 ? kNoSeparator : separator};
  const auto given = GivenNames(options);
  UsualNames usual(given);
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (const auto field = usual.Offer(names[column])) header.columns[*field] = column;
  }
  TakeFromExport(names, given, header);
  if (!header.columns[Field::kText])
    std::swap(header.columns[Field::kText], header.columns[Field::kTitle]);
  for (std::size_t field = 0; field < kFieldCount; ++field) {
    if (!given[field].empty()) header.columns[field] = Find(names, given[field]);
    header.known += header.columns[field] ? 1 : 0;
  }
  header.label = Find(names, options.label_field);
  header.names = std::move(names);
  return header;
}

TableHeader BestOf(std::span<const std::string_view> lines, const Options& options) {
  const auto merit = [](const TableHeader& header) {
    return std::pair(header.known, header.columns[Field::kText].has_value());
  };
  TableHeader best;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const char separator : kSeparators) {
      std::vector<std::string> cells = CellsOf(lines[i], separator);
      // One cell is a header only if the line has no other reading.
      if (cells.size() < 2 && lines[i].find_first_of(kSeparators) != std::string_view::npos)
        continue;
      TableHeader header = Understand(std::move(cells), separator, options);
      header.line = static_cast<std::int64_t>(i) + 1;
      if (merit(header) > merit(best) || (best.names.empty() && !header.names.empty()))
        best = std::move(header);
    }
  }
  return best;
}

// The separator that gives the most lines as many cells as the user named.
char SeparatorFor(std::size_t width, std::span<const std::string_view> lines) {
  return std::ranges::max(kSeparators, {}, [&](char separator) {
    return std::ranges::count(lines, width, [separator](std::string_view line) {
      return CellsOf(line, separator).size();
    });
  });
}

Error Missing(std::string_view what, const TableHeader& header, std::string_view advice) {
  std::string names;
  for (const std::string& name : header.names) names.append(names.empty() ? "" : ", ").append(name);
  return {Code::kInvalidInput,
          fmt::format("{} among the columns ({}); {}", what, text::OneLine(names, 300), advice)};
}

}  // namespace

TableHeader FindHeader(std::span<const std::string_view> lines, const Options& options) {
  return options.columns.empty()
             ? BestOf(lines, options)
             : Understand(options.columns, SeparatorFor(options.columns.size(), lines), options);
}

Status CheckHeader(const TableHeader& header, const Options& options) {
  const auto given = GivenNames(options);
  for (std::size_t field = 0; field < kFieldCount; ++field) {
    if (!given[field].empty() && !header.columns[field]) {
      return Missing(fmt::format("there is no '{}'", given[field]), header,
                     fmt::format("correct {}", FlagOf(static_cast<Field>(field))));
    }
  }
  if (header.columns[Field::kText]) return {};
  return Missing("no text is known", header,
                 "name it with --text-field, or all of them with --columns if there is no header, "
                 "or read whole lines with --format text");
}

bool LooksLikeTable(std::span<const std::string_view> lines) {
  return std::ranges::any_of(kSeparators, [lines](char separator) {
    // Prose has a space after its commas.
    const auto width = [separator](std::string_view line) {
      const std::size_t at = line.find(separator);
      const bool bare = at != std::string_view::npos && line.substr(at + 1, 1) != " ";
      return bare ? CellsOf(line, separator).size() : 0;
    };
    std::vector<std::size_t> widths;
    for (const std::string_view line : lines) {
      if (!line.empty()) widths.push_back(width(line));
    }
    if (widths.size() < 2) return false;
    std::ranges::sort(widths);
    const std::size_t usual = widths[widths.size() / 2];
    return usual > 1 && 5 * std::ranges::count(widths, usual) >= 4 * std::ssize(widths);
  });
}

}  // namespace groundswell::ingest
