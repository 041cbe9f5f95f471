#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's name.

namespace groundswell::ingest {

// Reads one row of a table at a time, from one line or several.
class CsvRow {
 public:
  enum class Quotes : std::uint8_t {
    kStrict,   // As RFC 4180 has them.
    kLenient,  // They may also stand inside a cell.
    kNone,     // They are characters like any other.
  };
  enum class State : std::uint8_t { kWhole, kOpen, kBroken };

  explicit CsvRow(char separator);

  // Starts a row. If that leaves a quoted cell open, Continue takes the next line.
  State Start(std::string_view line, Quotes quotes);
  State Continue(std::string_view line);

  [[nodiscard]] std::size_t size() const { return ends_.size(); }
  // Empty beyond the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t index) const;
  // The cells up to the last that is not empty.
  [[nodiscard]] std::size_t filled() const { return filled_; }

 private:
  static void OnCell(void* bytes, std::size_t size, void* self);
  static void OnRowEnd(int terminator, void* self);

  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  std::string cells_;
  std::vector<std::uint32_t> ends_;
  std::size_t filled_ = 0;
  bool ended_ = false;
};

}  // namespace groundswell::ingest
