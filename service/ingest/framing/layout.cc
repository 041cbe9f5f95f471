#include "ingest/framing/layout.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "ingest/framing/json_values.h"
#include "ingest/framing/table.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kHeadLines = 32;
constexpr std::size_t kHeadBytes = 256 << 10;
constexpr std::size_t kLongestPreamble = 64;
static_assert(kEnoughToTell >= kHeadBytes + kByteOrderMark.size() + kLongestPreamble);

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

// True if `text` starts with `bracket`, and then, after any space, with one of `next`.
bool Opens(std::string_view text, char bracket, std::string_view next) {
  return text.starts_with(bracket) && Trimmed(text.substr(1)).substr(0, 1).find_first_of(next) == 0;
}

bool IsJsonLine(std::string_view line) {
  return Opens(Trimmed(line), '{', "\"") && Trimmed(line).ends_with('}');
}

bool IsEventLine(std::string_view line) {
  return line.starts_with("event: ") || line.starts_with("data: ") || line == ":thump";
}

// Twitter's archive has its array after "window.YTD.tweets.part0 = ".
std::string_view WithoutPreamble(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  const std::size_t array = bytes.substr(0, kLongestPreamble).find('[');
  return bytes.starts_with("window.YTD.") && array != std::string_view::npos ? bytes.substr(array)
                                                                             : bytes;
}

// Spreadsheets that end rows with '\r' alone may still have '\n' inside cells.
char LineEndOf(std::string_view bytes) {
  std::ptrdiff_t alone = 0;
  for (std::size_t at = bytes.find('\r'); at < bytes.size(); at = bytes.find('\r', at + 1))
    alone += bytes.substr(at + 1, 1).find_first_of("\r\n") == 0 ? 0 : 1;
  return alone > 2 * std::ranges::count(bytes, '\n') ? '\r' : '\n';
}

// The start of the input.
struct Head {
  std::string_view text;  // Trimmed.
  char line_end = '\n';
  std::vector<std::string_view> lines;
  std::vector<std::string_view> filled;  // Those that are not blank.
  bool complete = false;                 // It is all that will be looked at.

  Head(std::string_view bytes, bool at_end) : complete(at_end || bytes.size() >= kHeadBytes) {
    bytes = bytes.substr(0, kHeadBytes);
    text = Trimmed(bytes);
    if (complete) line_end = LineEndOf(bytes);
    while (!bytes.empty() && filled.size() < kHeadLines && lines.size() < 8 * kHeadLines) {
      const std::size_t end = bytes.find(line_end);
      if (end == std::string_view::npos && !complete) return;
      std::string_view line = bytes.substr(0, end);
      bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
      while (line.ends_with('\r')) line.remove_suffix(1);
      lines.push_back(line);
      if (!Trimmed(line).empty()) filled.push_back(line);
    }
    complete = complete || !bytes.empty() || filled.size() == kHeadLines;
  }

  // An array, or an object that goes on over the next line. The first of JSON Lines may be cut.
  [[nodiscard]] bool SpansLines() const {
    if (Opens(text, '[', "{]\"")) return true;
    // One object on one long line, or with a line for each item of its list.
    if (Opens(text, '{', "\"") && !filled.empty() &&
        (filled[0].size() >= kHeadBytes || filled[0].ends_with('[')))
      return true;
    // The lines of an array that has lost its brackets.
    if (filled.size() > 1 && Trimmed(filled[0]).ends_with("},") && filled[0].starts_with('{') &&
        filled[1].starts_with('{'))
      return true;
    return Opens(text, '{', "\"") && filled.size() > 1 && !IsJsonLine(filled[0]) &&
           !IsJsonLine(filled[1]) && !filled[1].starts_with('{');
  }

  [[nodiscard]] bool IsEventStream() const {
    const auto first = std::span(filled).first(std::min<std::size_t>(filled.size(), 3));
    return std::ranges::count_if(first, IsEventLine) >= 2;
  }

  [[nodiscard]] bool StartsAsJson() const {
    return Opens(text, '[', "{]") || IsEventStream() || (!filled.empty() && IsJsonLine(filled[0]));
  }

  // Also what is meant as JSON, such as Python's {'text': …}: as lines of text it would be
  // nonsense.
  [[nodiscard]] bool IsJson() const {
    return Opens(text, '{', "\"'}") || Opens(text, '[', "\"") || StartsAsJson() ||
           2 * std::ranges::count_if(filled, IsJsonLine) >= std::ssize(filled);
  }

  // One known name among several, further down, is more likely a word in a sentence.
  [[nodiscard]] bool IsHeadedBy(const TableHeader& header) const {
    if (header.known > 1) return true;
    if (!header.columns[Field::kText]) return false;
    const bool is_first = header.line == 0 || lines[header.line - 1].data() == filled[0].data();
    return (is_first && header.names.size() == 1) || LooksLikeTable(lines);
  }
};

Result<Layout> TellLayout(const Head& head, const Options& options, Layout likely) {
  if (options.layout != Layout::kUnknown) return options.layout;
  if (head.IsJson()) return Layout::kJson;
  if (head.filled[0].find('\0') != std::string_view::npos) {
    return Error{Code::kInvalidInput,
                 "it is not text in UTF-8; name its --encoding, such as utf-16, or its --format"};
  }
  if (head.IsHeadedBy(FindHeader(head.lines, options))) return Layout::kTable;
  if (likely == Layout::kJson || likely == Layout::kTable) return likely;
  const bool has_fields = !options.text_field.empty() || !options.columns.empty();
  return has_fields || LooksLikeTable(head.lines) ? Layout::kTable : Layout::kText;
}

Result<std::unique_ptr<Cutter>> MakeCutter(Layout layout, const Head& head, const Options& options,
                                           RecordSink sink) {
  if (layout == Layout::kText) return CutTextLines(std::move(sink), head.line_end);
  if (layout == Layout::kJson && head.IsEventStream())
    return CutEvents(std::move(sink), head.line_end);
  if (layout == Layout::kJson && head.SpansLines()) return CutJsonValues(std::move(sink));
  if (layout != Layout::kTable || head.filled.empty())
    return CutJsonLines(std::move(sink), head.line_end);
  TableHeader header = FindHeader(head.lines, options);
  RETURN_IF_ERROR(CheckHeader(header, options));
  return CutTable(std::move(sink), head.line_end, std::move(header), options);
}

}  // namespace

Result<std::unique_ptr<Cutter>> StartCutter(std::string_view bytes, bool at_end,
                                            const Options& options, Layout likely,
                                            const RecordSink& sink) {
  bytes = WithoutPreamble(bytes);
  const Head head(bytes, at_end);
  // A live feed must not wait for more lines than it takes to tell.
  const bool is_plain = !head.filled.empty() && options.layout != Layout::kTable &&
                        (options.layout == Layout::kText || head.StartsAsJson());
  if (!head.complete && !is_plain) return std::unique_ptr<Cutter>();
  ASSIGN_OR_RETURN(const Layout layout, TellLayout(head, options, likely));
  ASSIGN_OR_RETURN(auto cutter, MakeCutter(layout, head, options, sink));
  RETURN_IF_ERROR(cutter->Add(bytes));
  return cutter;
}

}  // namespace groundswell::ingest
