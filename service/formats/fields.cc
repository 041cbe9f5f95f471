#include "formats/fields.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <limits>

namespace groundswell::formats {
namespace {

// In the order of Field, and the best name first.
constexpr std::array<const char*, kFieldCount> kUsualNames = {
    "idstr tweetid postid statusid id messageid commentid uri",
    "fulltext text rawcontent content tweet tweettext posttext body message tweetcontent "
    "postcontent commenttext comment caption post tweets headline title",
    "createdat timestamp datetime tweetcreated tweetcreatedat created time createdtime publishedat "
    "postedat timestampms published posted ts",
    "author authorid userid useridstr user userhandle authorname",
    "lang language",
    "permalink url link tweeturl posturl",
    "repost isrepost retweet isretweet",
    "handle screenname userscreenname authorusername username name",
    "date createddate tweetdate postdate",
    "timezone",
    "selftext",
};

bool IsAnyOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

// Reddit puts these in place of what is gone.
std::string_view UnlessGone(std::string_view cell) {
  return IsAnyOf(cell, {"[deleted]", "[removed]"}) ? "" : cell;
}

}  // namespace

ByField<std::string_view> GivenNames(const Options& options) {
  return {{options.id_field, options.text_field, options.time_field, options.author_field,
           options.lang_field, options.url_field, options.repost_field}};
}

std::string_view FlagOf(Field field) {
  constexpr ByField<std::string_view> kFlags = {{"--id-field", "--text-field", "--time-field",
                                                 "--author-field", "--lang-field", "--url-field",
                                                 "--repost-field"}};
  return kFlags[field];
}

std::string PlainName(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    if (absl::ascii_isalnum(c) || !absl::ascii_isascii(c)) plain += absl::ascii_tolower(c);
  }
  if (!std::ranges::all_of(plain, absl::ascii_isascii)) {
    absl::StrReplaceAll({{"\u00a0", ""}, {"\ufeff", ""}}, &plain);
  }
  return plain;
}

UsualNames::UsualNames(const ByField<std::string_view>& given) {
  for (std::size_t field = 0; field < kFieldCount; ++field) {
    ranks_[field] = given[field].empty() ? std::numeric_limits<std::size_t>::max() : 0;
  }
  if (!given[Field::kText].empty()) ranks_[Field::kMoreText] = 0;
  if (!given[Field::kAuthor].empty()) ranks_[Field::kHandle] = 0;
}

std::optional<Field> UsualNames::Offer(std::string_view name) {
  static const auto usual = [] {
    absl::flat_hash_map<std::string, std::pair<Field, std::size_t>> all;
    for (std::size_t field = 0; field < kFieldCount; ++field) {
      for (const auto each : absl::StrSplit(kUsualNames[field], ' ')) {
        all.emplace(each, std::pair(static_cast<Field>(field), all.size()));
      }
    }
    return all;
  }();
  std::string plain = PlainName(name);
  if (plain.ends_with("utc")) plain.resize(plain.size() - 3);
  const auto found = usual.find(plain);
  if (found == usual.end()) return std::nullopt;
  const auto [field, rank] = found->second;
  if (rank >= ranks_[field]) return std::nullopt;
  ranks_[field] = rank;
  return field;
}

TimeReading TimeOf(const Cells& cells, const TimeHints& hints) {
  const std::string_view time = cells[Field::kTime];
  const std::string_view date = cells[Field::kDate];
  if (time.empty() && date.empty()) return {};
  TimeHints own = hints;
  if (!own.zone && !cells[Field::kZone].empty()) own.zone = ReadOffset(cells[Field::kZone]);
  const bool is_clock = time.find(':') <= 2;
  if (is_clock && date.find(':') == std::string_view::npos) {
    return ReadTime(std::string(date).append(" ").append(time), own);
  }
  return ReadTime(time.empty() || is_clock ? date : time, own);
}

Post PostOf(const Cells& cells, std::optional<Time> time, std::string& buffer) {
  std::string_view text = UnlessGone(cells[Field::kText]);
  if (const std::string_view more = UnlessGone(cells[Field::kMoreText]); !more.empty()) {
    text = buffer.assign(text).append("\n").append(more);
  }

  return {.id = cells[Field::kId],
          .text = text,
          .author = UnlessGone(cells[Field::kAuthor]),
          .handle = UnlessGone(cells[Field::kHandle]),
          .lang = cells[Field::kLang],
          .url = cells[Field::kUrl],
          .time = time,
          .repost = IsAnyOf(PlainName(cells[Field::kRepost]), {"true", "t", "yes", "y", "1"})};
}

void UnescapeMarkup(std::string& text) {
  if (text.find('&') == std::string::npos) return;
  absl::StrReplaceAll({{"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}}, &text);
}

}  // namespace groundswell::formats
