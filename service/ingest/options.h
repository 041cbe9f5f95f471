#pragma once
#include <absl/time/time.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace groundswell::ingest {

// How the records of a file or a request's body follow one another.
enum class Layout : std::uint8_t {
  kUnknown,
  kJson,       // Lines, an array, or values that span lines.
  kJsonLines,  // Lines alone.
  kTable,      // CSV or TSV.
  kText,       // A post's text on each line.
  kProtobuf,   // Each message after its length.
};

enum class DateOrder : std::uint8_t { kUnknown, kDayFirst, kMonthFirst };

// What a written time may leave open.
struct TimeHints {
  DateOrder order = DateOrder::kUnknown;
  std::optional<absl::TimeZone> zone;  // For times that name none. UTC if empty.
  bool serial_days = false;            // A number counts days, as spreadsheets do.
};

// What users say about their records, where the shape alone does not tell.
struct Options {
  // Each is a column's name, a member's name or a path such as "user.name". Empty for the usual.
  std::string id_field;
  std::string text_field;
  std::string time_field;
  std::string author_field;
  std::string lang_field;
  std::string url_field;
  std::string repost_field;
  std::string reply_to_field;
  std::string repost_of_field;
  // The field with each post's true topic, for `evaluate`. It ends up in Post::label.
  std::string label_field;
  TimeHints times;

  Layout layout = Layout::kUnknown;
  std::string encoding;              // Empty for UTF-8.
  std::vector<std::string> columns;  // For a table that has no header.
};

}  // namespace groundswell::ingest
