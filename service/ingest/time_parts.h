#pragma once
#include <absl/container/inlined_vector.h>

#include <optional>
#include <string>
#include <string_view>

// Takes a written time apart. times.h gives the parts their meaning.
namespace groundswell::ingest {

// Its date may stand before, after or around its clock.
struct TimeParts {
  absl::InlinedVector<std::string_view, 3> date;  // Its numbers, in the order written.
  int month = 0;                                  // If it is named.
  bool dotted = false;
  bool has_clock = false;
  bool date_before_clock = false;  // If not, a dash after the clock belongs to the date.
  int hour = 0;
  int minute = 0;
  int second = 0;
  int millis = 0;
  std::optional<int> offset;  // Seconds east of UTC.
  bool unknown_zone = false;

  // Adds the parts of `text`, which is in lower case and must outlive them. False if any of it is
  // no part of a time.
  bool Read(std::string_view text);
  [[nodiscard]] bool HasWholeDate() const { return date.size() == (month == 0 ? 3U : 2U); }
};

// -1 unless it is one to four digits.
int Number(std::string_view digits);

// Reads "+01:00", "-0700" or "+1".
std::optional<int> OffsetSeconds(std::string_view text);

// 20240304, 202403040912 or 20240304t091205z, with the marks that it leaves out.
std::optional<std::string> Punctuated(std::string_view text);

}  // namespace groundswell::ingest
