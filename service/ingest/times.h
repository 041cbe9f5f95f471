#pragma once
#include <optional>
#include <string_view>

#include "core/time.h"
#include "ingest/options.h"

namespace groundswell::ingest {

struct TimeReading {
  std::optional<Time> time;
  std::string_view problem;               // Why there is no time, with the flag that would help.
  bool ambiguous = false;                 // Only the order of day and month is missing.
  DateOrder shows = DateOrder::kUnknown;  // The one order that this date can be read in.
};

// A time in one cell, or spread over several.
struct WrittenTime {
  std::string_view text;
  std::string_view clock;  // Counts where `text` is a date with no clock, or with midnight.
  std::string_view zone;   // Counts where neither they nor the hints name one.
};

// Reads a time as feeds, exports and spreadsheets write it. It never guesses between day and month.
TimeReading ReadTime(const WrittenTime& written, const TimeHints& hints);
inline TimeReading ReadTime(std::string_view text, const TimeHints& hints) {
  return ReadTime(WrittenTime{.text = text}, hints);
}

// Whether a number, as a spreadsheet's count of days, falls in the years 1990 to 2099. Nothing if
// it is no number.
std::optional<bool> IsSerialDay(std::string_view text);

// Reads "+01:00", "-0700" or "+1".
std::optional<absl::TimeZone> ReadOffset(std::string_view text);

}  // namespace groundswell::ingest
