#include "ingest/references.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <utility>

#include "ingest/fields.h"

namespace groundswell::ingest {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kExactDigits = 15;  // Of a double.

bool IsDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

bool MeansNone(std::string_view cell) {
  constexpr std::string_view kWords[] = {"0",    "0.0",  "-",     "-1",        "-1.0", "na",
                                         "<na>", "n/a",  "nan",   "nil",       "none", "null",
                                         "\\n",  "true", "false", "undefined", "root"};
  return std::ranges::any_of(kWords, [cell](std::string_view word) {
    return word.size() == cell.size() &&
           absl::EqualsIgnoreCase({word.data(), word.size()}, {cell.data(), cell.size()});
  });
}

// "123.0" or "1.5067539376844677e+18": a data frame makes floats of a column that has gaps.
bool IsFloat(std::string_view text) {
  return (text.ends_with(".0") || text.find('+') != std::string_view::npos) &&
         text.find_first_not_of("0123456789.eE+") == std::string_view::npos;
}

bool IsFullName(std::string_view id) { return id.starts_with("t1_") || id.starts_with("t3_"); }

std::string_view SpelledAs(std::string_view cell, std::string_view own_id) {
  // A table of Reddit's has bare ids, and parents with their kind.
  while (IsFullName(cell) && !own_id.empty() && !IsFullName(own_id)) cell.remove_prefix(3);
  if (IsFloat(cell) && !IsFloat(own_id)) {
    const std::string_view whole = cell.substr(0, cell.size() - 2);
    return cell.ends_with(".0") && IsDigits(whole) && whole.size() <= kExactDigits ? whole : "";
  }
  // A table of snscrape's has a retweet's original as its address.
  const std::string_view last_part = cell.substr(cell.rfind('/') + 1);
  return cell.starts_with("https://") && IsDigits(own_id) && IsDigits(last_part) ? last_part : cell;
}

// Where `word` ends, if it stands in quotes of either kind.
std::size_t AfterQuoted(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word, 1); at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    const char quote = text[at - 1];
    if ((quote == '"' || quote == '\'') && text.substr(at + word.size()).starts_with(quote))
      return at + word.size();
  }
  return std::string_view::npos;
}

}  // namespace

std::string_view ReferenceIn(std::string_view cell, std::string_view own_id) {
  if (cell.empty()) return {};
  const std::string_view id = SpelledAs(cell, own_id);
  if (id.find_first_not_of(' ') == std::string_view::npos) return {};
  const bool is_list = id.front() == '[' || id.front() == '{';
  return is_list || id == own_id || MeansNone(id) || IsRounded(id) ? "" : id;
}

std::string_view ReferenceOfType(std::string_view list, std::string_view type) {
  const std::size_t found = AfterQuoted(list, type);
  if (found == std::string_view::npos) return {};
  std::string_view item = list.substr(list.rfind('{', found) + 1);
  item = item.substr(0, item.find_first_of("{}"));
  item.remove_prefix(std::min(item.size(), AfterQuoted(item, "id")));
  item.remove_prefix(std::min(item.size(), item.find_first_not_of("\"': ")));
  return item.substr(0, item.find_first_not_of(kDigits));
}

std::string_view ThreadStart(std::string_view conversation, std::string_view own_id) {
  const bool is_earlier =
      conversation.size() > kExactDigits && IsDigits(conversation) && IsDigits(own_id) &&
      std::pair(conversation.size(), conversation) < std::pair(own_id.size(), own_id);
  return is_earlier ? conversation : "";
}

}  // namespace groundswell::ingest
