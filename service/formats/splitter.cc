#include "formats/splitter.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "formats/json_values.h"
#include "formats/table.h"

namespace groundswell::formats {
namespace {

constexpr std::size_t kHeadLines = 32;
constexpr std::size_t kHeadBytes = 256 << 10;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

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
    // Spreadsheets that end rows with '\r' alone may still have '\n' inside cells.
    if (complete && std::ranges::count(bytes, '\r') > 2 * std::ranges::count(bytes, '\n'))
      line_end = '\r';
    while (!bytes.empty() && filled.size() < kHeadLines && lines.size() < 8 * kHeadLines) {
      const std::size_t end = bytes.find(line_end);
      if (end == std::string_view::npos && !complete) return;
      std::string_view line = bytes.substr(0, end);
      bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
      if (line.ends_with('\r')) line.remove_suffix(1);
      lines.push_back(line);
      if (!Trimmed(line).empty()) filled.push_back(line);
    }
    complete = complete || !bytes.empty() || filled.size() == kHeadLines;
  }

  // An array, or an object that goes on over the next line. The first of JSON Lines may be cut.
  [[nodiscard]] bool SpansLines() const {
    if (Opens(text, '[', "{]")) return true;
    return Opens(text, '{', "\"") && filled.size() > 1 && !IsJsonLine(filled[0]) &&
           !IsJsonLine(filled[1]) && !filled[1].starts_with('{');
  }

  [[nodiscard]] bool StartsAsJson() const {
    return Opens(text, '[', "{]") || (!filled.empty() && IsJsonLine(filled[0]));
  }

  [[nodiscard]] bool IsJson() const {
    return Opens(text, '{', "\"}") || StartsAsJson() ||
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
  if (layout == Layout::kJson && head.SpansLines()) return CutJsonValues(std::move(sink));
  if (layout != Layout::kTable || head.filled.empty())
    return CutJsonLines(std::move(sink), head.line_end);
  TableHeader header = FindHeader(head.lines, options);
  RETURN_IF_ERROR(CheckHeader(header, options));
  return CutTable(std::move(sink), head.line_end, std::move(header), options);
}

}  // namespace

Splitter::Splitter(Options options, Layout likely, RecordSink sink)
    : options_(std::move(options)), likely_(likely), sink_(std::move(sink)) {
  if (options_.layout == Layout::kProtobuf) cutter_ = CutDelimited(sink_);
}

Status Splitter::Add(std::string_view bytes) {
  std::string converted;
  if (!options_.encoding.empty()) {
    if (!transcoder_) {
      ASSIGN_OR_RETURN(transcoder_, Transcoder::Create(options_.encoding));
    }
    bytes = converted = transcoder_->Convert(bytes);
  }
  if (!cutter_) {
    const std::string_view start = bytes.substr(0, kHeadBytes + kByteOrderMark.size());
    head_ += start;
    bytes.remove_prefix(start.size());
    RETURN_IF_ERROR(Begin(/*at_end=*/false));
  }
  return bytes.empty() ? Status() : cutter_->Add(bytes);
}

Status Splitter::Finish(std::string_view damage) {
  if (!cutter_) RETURN_IF_ERROR(Begin(/*at_end=*/true));
  return cutter_->Finish(damage);
}

Status Splitter::Begin(bool at_end) {
  std::string_view bytes = head_;
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  const Head head(bytes, at_end);
  // A live feed must not wait for more lines than it takes to tell.
  const bool is_plain = !head.filled.empty() && options_.layout != Layout::kTable &&
                        (options_.layout == Layout::kText || head.StartsAsJson());
  if (!head.complete && !is_plain) return {};
  ASSIGN_OR_RETURN(const Layout layout, TellLayout(head, options_, likely_));
  ASSIGN_OR_RETURN(cutter_, MakeCutter(layout, head, options_, sink_));
  Status status = cutter_->Add(bytes);
  head_ = std::string();
  return status;
}

}  // namespace groundswell::formats
