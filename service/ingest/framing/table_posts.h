#pragma once
#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "ingest/fields.h"
#include "ingest/framing/cutter.h"

namespace groundswell::ingest {

struct TableRow {
  std::int64_t line = 0;
  Cells cells{};
  std::string_view label;
  std::string_view problem;  // If it is malformed.
};

// Makes posts of the rows of one table, in order. From the first whose date has two
// readings, rows wait until a date has a single one.
class TablePosts {
 public:
  static constexpr std::size_t kMostHeldBytes = 64 << 20;

  TablePosts(RecordSink sink, const TimeHints& hints);

  // Both fail, naming the flag, if rows would have to wait any longer.
  Status Add(const TableRow& row);
  [[nodiscard]] Status Finish() const { return held_.empty() ? Status() : Undecided(); }

 private:
  // A row that owns its bytes.
  class HeldRow {
   public:
    explicit HeldRow(const TableRow& row);
    [[nodiscard]] TableRow Get() const;
    [[nodiscard]] std::size_t bytes() const { return sizeof(*this) + bytes_.capacity(); }

   private:
    [[nodiscard]] std::string_view Part(std::size_t i) const;

    std::int64_t line_;
    std::string bytes_;
    std::array<std::uint32_t, kFieldCount + 2> ends_{};
  };

  void Emit(const TableRow& row, const TimeReading& reading) const;
  [[nodiscard]] Error Undecided() const;

  RecordSink sink_;
  TimeHints hints_;
  std::optional<bool> serial_days_;  // The first time that is a number settles it.
  std::deque<HeldRow> held_;
  std::size_t held_bytes_ = 0;
};

}  // namespace groundswell::ingest
