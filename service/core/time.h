#pragma once
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace groundswell {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

constexpr Time FromMillis(std::int64_t millis) { return Time{Duration{millis}}; }
constexpr std::int64_t ToMillis(Time time) { return time.time_since_epoch().count(); }
constexpr double ToSeconds(Duration span) { return std::chrono::duration<double>(span).count(); }

// RFC 3339 in UTC, to the millisecond: 2024-03-04T09:12:05.310Z.
std::string FormatTime(Time time);

// Reads RFC 3339 (UTC if it names no zone), Twitter's "Wed Oct 10 20:19:24 +0000 2018", or a
// number as FromEpoch does. Only the years 1970 to 9999 are times.
std::optional<Time> ParseTime(std::string_view text);

// Nothing outside the years 1970 to 9999.
std::optional<Time> FromEpochMillis(std::int64_t millis);

// Reads seconds, milliseconds, microseconds or nanoseconds since the epoch. The size tells which:
// each unit covers the years 1973 to 5138.
std::optional<Time> FromEpoch(double number);

// Reads "500ms", "5s", "10m", "1h30m" or "30d".
std::optional<Duration> ParseDuration(std::string_view text);
std::string FormatDuration(Duration span);

}  // namespace groundswell
