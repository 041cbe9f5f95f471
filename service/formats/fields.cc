#include "formats/fields.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <string>

namespace groundswell::formats {
namespace {

// In the order of Field, and the best name first.
constexpr std::array<const char*, kFieldCount> kUsualNames = {
    "idstr id tweetid postid statusid messageid",
    "fulltext text rawcontent content tweet tweettext body message",
    "createdat time timestamp datetime tweetcreated createdutc created date",
    "author authorid userid username user screenname",
    "lang language",
    "url link permalink",
};

}  // namespace

std::optional<FieldMatch> MatchUsualName(std::string_view name) {
  static const auto usual = [] {
    absl::flat_hash_map<std::string, FieldMatch> all;
    for (std::size_t field = 0; field < kFieldCount; ++field) {
      for (const auto each : absl::StrSplit(kUsualNames[field], ' ')) {
        all.emplace(each, FieldMatch{static_cast<Field>(field), all.size()});
      }
    }
    return all;
  }();
  std::string plain;
  for (const char c : name) {
    if (c != ' ' && c != '_' && c != '-') plain += absl::ascii_tolower(c);
  }
  const auto found = usual.find(plain);
  return found == usual.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace groundswell::formats
