#include "core/time.h"

#include <absl/strings/numbers.h>
#include <absl/time/time.h>

#include <cmath>

namespace groundswell {
namespace {

constexpr std::int64_t kYear10000 = 253'402'300'800'000;

// The spelling that nearly every feed uses, read some twenty times faster than the library does.
std::optional<Time> ParseUtcMillis(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00T00:00:00.000Z";
  if (text.size() != kShape.size()) return std::nullopt;
  bool fits = true;
#pragma GCC unroll 24
  for (std::size_t i = 0; i < kShape.size(); ++i) {
    fits &= static_cast<unsigned char>(text[i] - kShape[i]) <= (kShape[i] == '0' ? 9 : 0);
  }
  if (!fits) return std::nullopt;
  const auto pair = [text](std::size_t at) { return (text[at] - '0') * 10 + (text[at + 1] - '0'); };
  const auto date = std::chrono::year{pair(0) * 100 + pair(2)} / pair(5) / pair(8);
  if (!date.ok() || pair(11) > 23 || pair(14) > 59 || pair(17) > 59) return std::nullopt;
  const int millis =
      ((pair(11) * 60 + pair(14)) * 60 + pair(17)) * 1000 + pair(20) * 10 + (text[22] - '0');
  return FromEpochMillis(ToMillis(std::chrono::sys_days{date} + Duration{millis}));
}

}  // namespace

std::string FormatTime(Time time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromUnixMillis(ToMillis(time)),
                          absl::UTCTimeZone());
}

std::optional<Time> ParseTime(std::string_view text) {
  if (const auto time = ParseUtcMillis(text)) return time;
  const absl::string_view view(text.data(), text.size());
  if (double number = 0; absl::SimpleAtod(view, &number)) return FromEpoch(number);
  for (const char* format :
       {"%Y-%m-%d%ET%H:%M:%E*S%Ez", "%a %b %d %H:%M:%S %z %Y", "%Y-%m-%d %H:%M:%E*S %Ez",
        "%Y-%m-%d%ET%H:%M:%E*S", "%Y-%m-%d %H:%M:%E*S"}) {
    if (absl::Time time; absl::ParseTime(format, view, &time, nullptr)) {
      return FromEpochMillis(absl::ToUnixMillis(time));
    }
  }
  return std::nullopt;
}

std::optional<Time> FromEpochMillis(std::int64_t millis) {
  if (millis < 0 || millis >= kYear10000) return std::nullopt;
  return FromMillis(millis);
}

std::optional<Time> FromEpoch(double number) {
  if (!std::isfinite(number) || number < 0 || number >= 1e20) return std::nullopt;
  if (number < 1e11) return FromEpochMillis(std::llround(number * 1000));
  while (number >= 1e14) number /= 1000;
  return FromEpochMillis(static_cast<std::int64_t>(number));
}

std::optional<Duration> ParseDuration(std::string_view text) {
  const bool in_days = text.ends_with('d');  // The library's largest unit is the hour.
  std::string spelled(text);
  if (in_days) spelled.back() = 'h';
  absl::Duration span;
  if (!absl::ParseDuration(spelled, &span)) return std::nullopt;
  if (in_days) span *= 24;
  if (span < absl::ZeroDuration() || span > absl::Milliseconds(kYear10000)) return std::nullopt;
  return Duration{absl::ToInt64Milliseconds(span)};
}

std::string FormatDuration(Duration span) {
  return absl::FormatDuration(absl::Milliseconds(span.count()));
}

}  // namespace groundswell
