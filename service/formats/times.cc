#include "formats/times.h"

#include <absl/container/inlined_vector.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace groundswell::formats {
namespace {

constexpr std::size_t kLongestTime = 100;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

constexpr TimeReading kUnknownSpelling{
    .problem = "its time is in no known spelling; is --time-field needed?"};

constexpr auto kMonths =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                     "august", "september", "october", "november", "december"});
constexpr auto kWeekdays = std::to_array<std::string_view>(
    {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"});
constexpr auto kFillers = std::to_array<std::string_view>({"t", "at", "st", "nd", "rd", "th"});

// CST, IST and BST are left out, as each names several zones.
constexpr auto kZoneHours = std::to_array<std::pair<std::string_view, int>>({{"z", 0},
                                                                             {"utc", 0},
                                                                             {"gmt", 0},
                                                                             {"est", -5},
                                                                             {"edt", -4},
                                                                             {"cdt", -5},
                                                                             {"mst", -7},
                                                                             {"mdt", -6},
                                                                             {"pst", -8},
                                                                             {"pdt", -7},
                                                                             {"cet", 1},
                                                                             {"cest", 2},
                                                                             {"eet", 2},
                                                                             {"eest", 3},
                                                                             {"jst", 9},
                                                                             {"kst", 9}});

// Removes the characters in `set` from the front of `text`, and returns them.
std::string_view Take(std::string_view& text, std::string_view set) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(set));
  text.remove_prefix(taken.size());
  return taken;
}

// -1 unless it is one to four digits.
int Number(std::string_view digits) {
  int number = -1;
  if (digits.size() <= 4) std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

std::optional<double> Decimal(std::string_view text) {
  if (text.find_first_not_of("0123456789.,eE+") != std::string_view::npos) return std::nullopt;
  std::string spelled(text);
  std::ranges::replace(spelled, ',', '.');
  double number = 0;
  return absl::SimpleAtod(spelled, &number) ? std::optional(number) : std::nullopt;
}

// From 1, or 0 if the word is not the start of any name.
int PlaceAmong(const auto& names, std::string_view word) {
  const auto found = std::ranges::find_if(
      names, [word](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

// A written time, taken apart. Its date may stand before, after or around its clock.
struct Parts {
  absl::InlinedVector<std::string_view, 3> date;
  int month = 0;  // If it is named.
  bool dotted = false;
  bool has_clock = false;
  bool date_before_clock = false;  // If not, a dash after the clock belongs to the date.
  int hour = 0;
  int minute = 0;
  int second = 0;
  int millis = 0;
  std::optional<absl::TimeZone> zone;
  bool unknown_zone = false;

  // Takes lower case.
  bool Read(std::string_view text) {
    while (!text.empty()) {
      const bool is_sign = text[0] == '+' || (text[0] == '-' && !text.starts_with("- "));
      if (absl::ascii_isdigit(text[0])) {
        if (!ReadNumber(text)) return false;
      } else if (absl::ascii_isalpha(text[0])) {
        if (!ReadWord(Take(text, kLetters))) return false;
      } else if (is_sign && date_before_clock) {
        zone = ReadOffset(Take(text, "+-:0123456789"));
        if (!zone) return false;
      } else if (std::string_view(" ,./-()").find(text[0]) != std::string_view::npos) {
        text.remove_prefix(1);
      } else {
        return false;
      }
    }
    return date.size() == (month == 0 ? 3U : 2U);
  }

  bool ReadNumber(std::string_view& text) {
    const std::string_view digits = Take(text, kDigits);
    if (!text.starts_with(':')) {
      dotted = dotted || (date.empty() && text.starts_with('.'));
      date.push_back(digits);
      return true;
    }
    if (std::exchange(has_clock, true)) return false;
    const auto after = [&text](std::string_view marks) {
      if (text.size() < 2 || marks.find(text[0]) == std::string_view::npos ||
          !absl::ascii_isdigit(text[1])) {
        return std::string_view("0");
      }
      text.remove_prefix(1);
      return Take(text, kDigits);
    };
    date_before_clock = !date.empty();
    hour = Number(digits);
    minute = Number(after(":"));
    if (!text.starts_with(':')) return true;
    second = Number(after(":"));
    millis = Number(std::string(after(".,")).append("00").substr(0, 3));
    return true;
  }

  bool ReadWord(std::string_view word) {
    if (const int named = PlaceAmong(kMonths, word)) return std::exchange(month, named) == 0;
    if (PlaceAmong(kWeekdays, word) != 0 || std::ranges::count(kFillers, word) > 0) return true;
    if (word == "am" || word == "pm") {
      const bool fits = has_clock && hour >= 0 && hour <= 12;
      hour = hour % 12 + (word == "pm" ? 12 : 0);
      return fits;
    }
    const auto* const known =
        std::ranges::find_if(kZoneHours, [word](const auto& each) { return each.first == word; });
    if (known == kZoneHours.end()) {
      unknown_zone = true;
    } else if (!zone) {
      zone = absl::FixedTimeZone(known->second * 3600);
    }
    return has_clock;
  }
};

TimeReading Assemble(const Parts& parts, std::string_view year, int month, int day,
                     const TimeHints& hints) {
  if (year.size() != 2 && year.size() != 4) return kUnknownSpelling;
  if (parts.unknown_zone && !parts.zone && !hints.zone) {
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
  const absl::TimeZone zone = parts.zone.value_or(hints.zone.value_or(absl::UTCTimeZone()));
  const auto time =
      FromEpochMillis(absl::ToUnixMillis(absl::FromCivil(civil, zone)) + parts.millis);
  return time ? TimeReading{.time = time} : TimeReading{.problem = "its time is before 1970"};
}

TimeReading ReadDayAndMonth(const Parts& parts, const TimeHints& hints) {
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

TimeReading ReadCalendar(std::string_view text, const TimeHints& hints) {
  std::string lower = absl::AsciiStrToLower({text.data(), text.size()});
  if (!std::ranges::all_of(lower, absl::ascii_isascii)) {
    absl::StrReplaceAll(
        {{"\u00a0", " "}, {"\u202f", " "}, {"·", " "}, {"年", "-"}, {"月", "-"}, {"日", " "}},
        &lower);
  }
  Parts parts;
  if (!parts.Read(lower)) return kUnknownSpelling;
  const auto& date = parts.date;
  const bool year_first = date[0].size() == 4;
  if (parts.month != 0) {
    return Assemble(parts, date[year_first ? 0 : 1], parts.month, Number(date[year_first ? 1 : 0]),
                    hints);
  }
  return year_first ? Assemble(parts, date[0], Number(date[1]), Number(date[2]), hints)
                    : ReadDayAndMonth(parts, hints);
}

// 20240304, 20240304091205 or 20240304T091205Z, with the marks that it leaves out.
std::optional<std::string> Punctuated(std::string_view text) {
  if (!text.starts_with("20") && !text.starts_with("19")) return std::nullopt;
  std::string digits(Take(text, kDigits));
  if (digits.size() == 8 && text.starts_with('T')) {
    text.remove_prefix(1);
    digits += Take(text, kDigits);
  }
  if (digits.size() == 14) {
    digits.insert(12, ":").insert(10, ":").insert(8, " ");
  } else if (digits.size() != 8) {
    return std::nullopt;
  }
  return digits.insert(6, "-").insert(4, "-").append(text);
}

std::optional<Time> FromSerialDay(double days, const TimeHints& hints) {
  if (days > 1e6) return std::nullopt;
  const absl::CivilSecond civil = absl::CivilSecond(1899, 12, 30) + std::llround(days * 86'400);
  return FromEpochMillis(
      absl::ToUnixMillis(absl::FromCivil(civil, hints.zone.value_or(absl::UTCTimeZone()))));
}

}  // namespace

TimeReading ReadTime(std::string_view text, const TimeHints& hints) {
  if (text.size() > kLongestTime) return kUnknownSpelling;
  if (text.size() == 24 && text[4] == '-' && text.ends_with('Z')) {
    if (const auto time = ParseTime(text)) return {.time = time};
  }
  Take(text, " \t");
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  if (const auto punctuated = Punctuated(text)) return ReadCalendar(*punctuated, hints);
  const auto number = Decimal(text);
  if (!number) return ReadCalendar(text, hints);
  constexpr std::size_t kMantissaWithSeconds = 11;
  if (text.find("E+") < kMantissaWithSeconds) {
    return {.problem = "a spreadsheet has rounded its time; export that column as text"};
  }
  const auto time = hints.serial_days ? FromSerialDay(*number, hints) : FromEpoch(*number);
  return time ? TimeReading{.time = time} : kUnknownSpelling;
}

bool IsSerialDay(std::string_view text) {
  const double days = Decimal(text).value_or(0);
  return days >= 32'874 && days < 73'051;
}

std::optional<absl::TimeZone> ReadOffset(std::string_view text) {
  const std::string_view sign = Take(text, "+-");
  std::string_view hours = Take(text, kDigits);
  std::string_view minutes = "0";
  if (Take(text, ":").size() == 1) {
    minutes = Take(text, kDigits);
  } else if (hours.size() == 4) {
    minutes = hours.substr(2);
    hours = hours.substr(0, 2);
  }
  const int hour = Number(hours);
  const int minute = Number(minutes);
  if (sign.size() != 1 || !text.empty() || hour < 0 || hour > 23 || minute < 0 || minute > 59) {
    return std::nullopt;
  }
  return absl::FixedTimeZone((sign == "-" ? -60 : 60) * (hour * 60 + minute));
}

}  // namespace groundswell::formats
