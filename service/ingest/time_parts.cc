#include "ingest/time_parts.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace groundswell::ingest {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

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

// From 1, or 0 if the word is not the start of any name.
int PlaceAmong(const auto& names, std::string_view word) {
  const auto found = std::ranges::find_if(
      names, [word](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

// Removes one of `marks` and the digits after it, and returns those. "0" if there are none.
std::string_view TakeAfter(std::string_view& text, std::string_view marks) {
  if (text.size() < 2 || marks.find(text[0]) == std::string_view::npos ||
      !absl::ascii_isdigit(text[1])) {
    return "0";
  }
  text.remove_prefix(1);
  return Take(text, kDigits);
}

// How many characters "am", "p.m" or "p. m" takes at the front of `text`, or 0.
std::size_t HalfOfDayLength(std::string_view text) {
  if (!text.starts_with('a') && !text.starts_with('p')) return 0;
  for (const std::string_view rest : {"m", ".m", ". m"}) {
    const std::size_t length = 1 + rest.size();
    if (text.substr(1).starts_with(rest) && text.substr(length, 1).find_first_of(kLetters) != 0)
      return length;
  }
  return 0;
}

// What follows the hour. Only after a whole date may it be ".12", "h12" or " pm".
bool ContinuesClock(std::string_view text, const TimeParts& parts) {
  if (text.starts_with(':')) return true;
  if (!parts.HasWholeDate()) return false;
  if (text.size() > 1 && (text[0] == '.' || text[0] == 'h') && absl::ascii_isdigit(text[1]))
    return true;
  Take(text, " ");
  return HalfOfDayLength(text) > 0;
}

bool ReadNumber(std::string_view& text, TimeParts& parts) {
  const std::string_view digits = Take(text, kDigits);
  if (!ContinuesClock(text, parts)) {
    parts.dotted = parts.dotted || (parts.date.empty() && text.starts_with('.'));
    parts.date.push_back(digits);
    return true;
  }
  if (std::exchange(parts.has_clock, true)) return false;
  parts.date_before_clock = !parts.date.empty();
  const std::string_view mark = text.starts_with('.') ? "." : ":";
  parts.hour = Number(digits);
  parts.minute = Number(TakeAfter(text, ":.h"));
  if (!text.starts_with(mark)) return true;
  parts.second = Number(TakeAfter(text, mark));
  parts.millis = Number(std::string(TakeAfter(text, ".,")).append("00").substr(0, 3));
  return true;
}

bool ReadWord(std::string_view& text, TimeParts& parts) {
  if (const std::size_t length = HalfOfDayLength(text)) {
    const bool fits = parts.has_clock && parts.hour >= 0 && parts.hour <= 12;
    parts.hour = parts.hour % 12 + (text[0] == 'p' ? 12 : 0);
    text.remove_prefix(length);
    return fits;
  }
  const std::string_view word = Take(text, kLetters);
  if (const int named = PlaceAmong(kMonths, word)) return std::exchange(parts.month, named) == 0;
  if (PlaceAmong(kWeekdays, word) != 0 || std::ranges::count(kFillers, word) > 0) return true;
  const auto* const known =
      std::ranges::find_if(kZoneHours, [word](const auto& each) { return each.first == word; });
  if (known == kZoneHours.end()) {
    parts.unknown_zone = true;
  } else if (!parts.offset) {
    parts.offset = known->second * 3600;
  }
  return parts.has_clock;
}

}  // namespace

bool TimeParts::Read(std::string_view text) {
  while (!text.empty()) {
    const bool is_sign = text[0] == '+' || (text[0] == '-' && !text.starts_with("- "));
    if (absl::ascii_isdigit(text[0])) {
      if (!ReadNumber(text, *this)) return false;
    } else if (absl::ascii_isalpha(text[0])) {
      if (!ReadWord(text, *this)) return false;
    } else if (is_sign && date_before_clock) {
      offset = OffsetSeconds(Take(text, "+-:0123456789"));
      if (!offset) return false;
    } else if (std::string_view(" ,./-_()[]").find(text[0]) != std::string_view::npos) {
      text.remove_prefix(1);
    } else {
      return false;
    }
  }
  return true;
}

int Number(std::string_view digits) {
  int number = -1;
  if (digits.size() <= 4) std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

std::optional<int> OffsetSeconds(std::string_view text) {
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
  return (sign == "-" ? -60 : 60) * (hour * 60 + minute);
}

std::optional<std::string> Punctuated(std::string_view text) {
  if (!text.starts_with("20") && !text.starts_with("19")) return std::nullopt;
  std::string digits(Take(text, kDigits));
  if (std::string_view rest = text; digits.size() == 8) {
    if (const std::string_view clock = TakeAfter(rest, "t _-"); clock.size() >= 4) {
      digits += clock;
      text = rest;
    }
  }
  if (digits.size() != 8 && digits.size() != 12 && digits.size() != 14) return std::nullopt;
  if (digits.size() == 14) digits.insert(12, ":");
  if (digits.size() > 8) digits.insert(10, ":").insert(8, " ");
  return digits.insert(6, "-").insert(4, "-").append(text);
}

}  // namespace groundswell::ingest
