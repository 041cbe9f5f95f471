#include "ingest/times.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "ingest/time_parts.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kLongestTime = 100;

constexpr TimeReading kUnknownSpelling{
    .problem = "its time is in no known spelling; is --time-field needed?"};

std::optional<double> Decimal(std::string_view text) {
  if (text.find_first_not_of("0123456789.,eE+") != std::string_view::npos) return std::nullopt;
  std::string spelled(text);
  std::ranges::replace(spelled, ',', '.');
  double number = 0;
  return absl::SimpleAtod(spelled, &number) ? std::optional(number) : std::nullopt;
}

TimeReading Assemble(const TimeParts& parts, std::string_view year, int month, int day,
                     const TimeHints& hints) {
  if (year.size() != 2 && year.size() != 4) return kUnknownSpelling;
  if (parts.unknown_zone && !parts.offset && !hints.zone) {
    return {.problem = "its time names an unclear zone; give --time-zone"};
  }
  const int century = year.size() == 4 ? 0 : Number(year) < 70 ? 2000 : 1900;
  const absl::CivilSecond civil(century + Number(year), month, day, parts.hour, parts.minute,
                                parts.second == 60 ? 59 : parts.second);
  // The library carries what is out of range into the next field.
  if (civil.month() != month || civil.day() != day || civil.hour() != parts.hour ||
      civil.minute() != parts.minute) {
    return {.problem = "its time is not in the calendar; is --date-order right?"};
  }
  const std::int64_t seconds = hints.zone && !parts.offset
                                   ? absl::ToUnixSeconds(absl::FromCivil(civil, *hints.zone))
                                   : civil - absl::CivilSecond(1970) - parts.offset.value_or(0);
  const auto time = FromEpochMillis(seconds * 1000 + parts.millis);
  return time ? TimeReading{.time = time} : TimeReading{.problem = "its time is before 1970"};
}

TimeReading ReadDayAndMonth(const TimeParts& parts, const TimeHints& hints) {
  const int first = Number(parts.date[0]);
  const int second = Number(parts.date[1]);
  // No country writes the month first with dots.
  const DateOrder shows = first > 12 || parts.dotted ? DateOrder::kDayFirst
                          : second > 12              ? DateOrder::kMonthFirst
                                                     : DateOrder::kUnknown;
  const DateOrder order = hints.order == DateOrder::kUnknown ? shows : hints.order;
  TimeReading reading = order == DateOrder::kDayFirst
                            ? Assemble(parts, parts.date[2], second, first, hints)
                            : Assemble(parts, parts.date[2], first, second, hints);
  if (!reading.time) return reading;
  if (order == DateOrder::kUnknown && first != second) {
    return {
        .problem = "day and month cannot be told apart; give --date-order day-first or month-first",
        .ambiguous = true};
  }
  reading.shows = shows;
  return reading;
}

// Trimmed, in lower case, and with ASCII for the marks that some languages write.
std::string Plain(std::string_view text) {
  std::string plain = absl::AsciiStrToLower({text.data(), text.size()});
  if (!std::ranges::all_of(plain, absl::ascii_isascii)) {
    absl::StrReplaceAll(
        {{"\u00a0", " "}, {"\u202f", " "}, {"·", " "}, {"年", "-"}, {"月", "-"}, {"日", " "}},
        &plain);
  }
  absl::StripAsciiWhitespace(&plain);
  return plain;
}

// "Europe/Berlin" is left to the flag, as reading it would take a file. "Etc/GMT+5" lies west.
void AddZone(std::string_view written, TimeParts& parts) {
  const std::string plain = Plain(written);
  TimeParts zone{.has_clock = true, .date_before_clock = true};
  if (zone.Read(plain) && zone.date.empty() && !zone.unknown_zone) parts.offset = zone.offset;
  parts.unknown_zone = true;
}

// `plain` stands for the text of `written`.
TimeReading ReadCalendar(std::string_view plain, const WrittenTime& written,
                         const TimeHints& hints) {
  TimeParts parts;
  if (!parts.Read(plain)) return kUnknownSpelling;
  // A spreadsheet may write a date with a midnight, beside the column that has the true clock.
  const std::string clock = Plain(written.clock);
  if (!clock.empty() && parts.hour == 0 && parts.minute == 0 && parts.second == 0) {
    parts.has_clock = parts.date_before_clock = false;
    if (!parts.Read(clock)) return kUnknownSpelling;
  }
  if (!parts.HasWholeDate()) return kUnknownSpelling;
  if (!written.zone.empty() && !parts.offset && !hints.zone) AddZone(written.zone, parts);
  const auto& date = parts.date;
  const bool year_first = date[0].size() == 4;
  if (parts.month != 0) {
    return Assemble(parts, date[year_first ? 0 : 1], parts.month, Number(date[year_first ? 1 : 0]),
                    hints);
  }
  return year_first ? Assemble(parts, date[0], Number(date[1]), Number(date[2]), hints)
                    : ReadDayAndMonth(parts, hints);
}

}  // namespace

TimeReading ReadTime(const WrittenTime& written, const TimeHints& hints) {
  const std::string_view text = written.text;
  if (text.size() == 24 && text[4] == '-' && text.ends_with('Z') && written.clock.empty()) {
    if (const auto time = ParseTime(text)) return {.time = time};
  }
  if (std::max({text.size(), written.clock.size(), written.zone.size()}) > kLongestTime)
    return kUnknownSpelling;
  const std::string plain = Plain(text);
  if (const auto punctuated = Punctuated(plain)) return ReadCalendar(*punctuated, written, hints);
  const auto number = Decimal(plain);
  if (!number) return ReadCalendar(plain, written, hints);
  constexpr std::size_t kMantissaWithSeconds = 11;
  if (plain.find("e+") < kMantissaWithSeconds) {
    return {.problem = "a spreadsheet has rounded its time; export that column as text"};
  }
  if (hints.serial_days && *number < 1e6) {
    const auto civil = absl::CivilSecond(1899, 12, 30) + std::llround(*number * 86'400);
    return ReadCalendar(Plain(absl::FormatCivilTime(civil)), written, hints);
  }
  const auto time = written.clock.empty() ? FromEpoch(*number) : std::nullopt;
  return time ? TimeReading{.time = time} : kUnknownSpelling;
}

std::optional<bool> IsSerialDay(std::string_view text) {
  const auto days = Decimal(text);
  return days ? std::optional(*days >= 32'874 && *days < 73'051) : std::nullopt;
}

std::optional<absl::TimeZone> ReadOffset(std::string_view text) {
  const auto seconds = OffsetSeconds(text);
  return seconds ? std::optional(absl::FixedTimeZone(*seconds)) : std::nullopt;
}

}  // namespace groundswell::ingest
