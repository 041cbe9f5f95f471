#include "ingest/framing/csv_row.h"

#include <csv.h>

#include "core/check.h"

namespace groundswell::ingest {
namespace {

void Destroy(csv_parser* parser) {
  csv_free(parser);
  delete parser;
}

int IsNewLine(unsigned char c) { return c == '\n' ? 1 : 0; }

}  // namespace

CsvRow::CsvRow(char separator) : parser_(new csv_parser, Destroy) {
  CHECK(csv_init(parser_.get(), 0) == 0);
  csv_set_delim(parser_.get(), separator);
  csv_set_blk_size(parser_.get(), 64 << 10);
}

CsvRow::State CsvRow::Start(std::string_view line, Quotes quotes) {
  csv_fini(parser_.get(), nullptr, nullptr, nullptr);
  csv_set_opts(parser_.get(), CSV_REPALL_NL | (quotes == Quotes::kStrict ? CSV_STRICT : 0));
  csv_set_quote(parser_.get(), quotes == Quotes::kNone ? 0xFF : '"');  // UTF-8 has no such byte.
  cells_.clear();
  ends_.clear();
  filled_ = 0;
  return Continue(line);
}

CsvRow::State CsvRow::Continue(std::string_view line) {
  // The library's own test is faster than a call for each byte, but would end the row at a '\r'.
  csv_set_term_func(parser_.get(), line.find('\r') == std::string_view::npos ? nullptr : IsNewLine);
  for (const std::string_view piece : {line, std::string_view("\n")}) {
    ended_ = false;
    if (csv_parse(parser_.get(), piece.data(), piece.size(), OnCell, OnRowEnd, this) !=
        piece.size()) {
      return State::kBroken;
    }
  }
  return ended_ ? State::kWhole : State::kOpen;
}

std::string_view CsvRow::operator[](std::size_t index) const {
  if (index >= ends_.size()) return {};
  const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
  return std::string_view(cells_).substr(begin, ends_[index] - begin);
}

void CsvRow::OnCell(void* bytes, std::size_t size, void* self) {
  auto& row = *static_cast<CsvRow*>(self);
  if (size > 0) {
    row.cells_.append(static_cast<const char*>(bytes), size);
    row.filled_ = row.ends_.size() + 1;
  }
  row.ends_.push_back(static_cast<std::uint32_t>(row.cells_.size()));
}

void CsvRow::OnRowEnd(int /*terminator*/, void* self) { static_cast<CsvRow*>(self)->ended_ = true; }

}  // namespace groundswell::ingest
