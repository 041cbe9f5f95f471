#include "ingest/fields.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <limits>

#include <simdjson.h>
#include "ingest/formats/html.h"
#include "ingest/references.h"
#include "ingest/wording.h"
#include "text/markup.h"

namespace groundswell::ingest {
namespace {

// In the order of Field, and the best name first.
constexpr std::array<const char*, kFieldCount> kUsualNames = {
    "idstr tweetid commentid statusid id postid messageid uri",
    "fulltext text rawcontent content tweet tweettext posttext body message tweetcontent "
    "postcontent commenttext comment caption post tweets",
    "createdat timestamp datetime tweetcreated tweetcreatedat created time createdtime publishedat "
    "postedat timestampms published posted ts creationtime",
    "author authorid userid useridstr user userhandle authorname fromid senderid sender",
    "lang language",
    "permalink url link tweeturl posturl",
    "repost isrepost retweet isretweet",
    "inreplytostatusidstr inreplytostatusid inreplytotweetid referencedtweetsrepliedtoid "
    "inresponsetotweetid replytostatusid replytomessageid inreplytoid replytoid parentid replyto "
    "inreplyto replytomsgid",
    "repostof retweetedstatusidstr retweetedstatusid referencedtweetsretweetedid retweetedtweetid "
    "retweetstatusid retweetid retweetof crosspostparent retweetedtweet retweetedstatus",
    "handle screenname userscreenname authorusername username name",
    "date createddate tweetdate postdate",
    "timezone",
    "selftext",
    "headline title",
    "referencedtweets",
    "conversationid",
    "channelid chatid peerid dialogid groupid roomid channel chat channelname channelusername",
    "alttext",
    "cardtitle",
    "carddescription",
};

bool IsAnyOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

// Reddit puts these in place of what is gone.
std::string_view UnlessGone(std::string_view cell) {
  return IsAnyOf(cell, {"[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]"})
             ? ""
             : cell;
}

std::string_view Reference(const Cells& cells, Field field, std::string_view type) {
  const std::string_view id = ReferenceIn(cells[field], cells[Field::kId]);
  return id.empty() ? ReferenceOfType(cells[Field::kReferences], type) : id;
}

// Messengers number the posts of each channel from 1.
std::string_view InChannel(std::string_view id, std::string_view channel, std::string& buffer) {
  constexpr std::size_t kLongestCount = 9;
  if (channel.empty() || id.empty() || id.size() > kLongestCount ||
      !std::ranges::all_of(id, absl::ascii_isdigit))
    return id;
  return buffer.assign(channel).append("/").append(id);
}

std::string_view TextOf(const Cells& cells, std::string& buffer) {
  std::string_view text = UnlessGone(cells[Field::kText]);
  if (text.empty()) text = UnlessGone(cells[Field::kTitle]);
  const std::string_view more = UnlessGone(cells[Field::kMoreText]);
  // RSS has its HTML escaped.
  if (text.find("&lt;/a&gt;") != std::string_view::npos || text.starts_with("&lt;p&gt;")) {
    UnescapeMarkup(buffer = text);
    text = buffer;
  }
  const bool is_html =
      text.size() <= kLongestHtml && text::IsHtml(text) && simdjson::validate_utf8(text);
  if (!is_html && more.empty() && cells[Field::kAltText].empty() && cells[Field::kCard].empty() &&
      cells[Field::kCardText].empty()) {
    return text;
  }
  buffer = is_html ? HtmlToText(text) : std::string(text);
  if (!more.empty()) buffer.append("\n").append(more);
  AppendOwn(cells[Field::kAltText], buffer);
  AppendBorrowed({cells[Field::kCard], cells[Field::kCardText]}, buffer);
  return buffer;
}

}  // namespace

ByField<std::string_view> GivenNames(const Options& options) {
  return {{options.id_field, options.text_field, options.time_field, options.author_field,
           options.lang_field, options.url_field, options.repost_field, options.reply_to_field,
           options.repost_of_field}};
}

std::string_view FlagOf(Field field) {
  constexpr ByField<std::string_view> kFlags = {
      {"--id-field", "--text-field", "--time-field", "--author-field", "--lang-field",
       "--url-field", "--repost-field", "--reply-to-field", "--repost-of-field"}};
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

bool IsOverruled(Field field, const ByField<std::string_view>& given) {
  using enum Field;
  if (field == kMoreText || field == kTitle || field >= kAltText) field = kText;
  if (field == kHandle) field = kAuthor;
  if (field == kThread) field = kReplyTo;
  if (field == kChannel) field = kId;
  return !given[field].empty();
}

UsualNames::UsualNames(const ByField<std::string_view>& given) {
  for (std::size_t field = 0; field < kFieldCount; ++field) {
    ranks_[field] =
        IsOverruled(static_cast<Field>(field), given) ? 0 : std::numeric_limits<std::size_t>::max();
  }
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

bool IsRounded(std::string_view number) {
  constexpr std::size_t kAllOfADouble = 17;  // Fifteen digits, their point and the "e".
  const std::size_t plus = number.find('+');
  return plus > 0 && plus < kAllOfADouble && absl::ascii_tolower(number[plus - 1]) == 'e' &&
         number.find_first_not_of("0123456789.,eE+") == std::string_view::npos;
}

WrittenTime WrittenTimeOf(const Cells& cells) {
  const std::string_view time = cells[Field::kTime];
  const std::string_view date = cells[Field::kDate];
  const std::string_view zone = cells[Field::kZone];
  if (date.empty() || date == time) return {.text = time, .zone = zone};
  // "21:12:05+01:00", or one as short as "9 PM" and "21.12.05".
  const bool is_clock = time.find(':') <= 2 ||
                        (time.size() <= 8 && time.find_first_of("/-") == std::string_view::npos);
  return is_clock ? WrittenTime{date, time, zone} : WrittenTime{.text = time, .zone = zone};
}

TimeReading TimeOf(const Cells& cells, const TimeHints& hints) {
  const WrittenTime written = WrittenTimeOf(cells);
  return written.text.empty() ? TimeReading() : ReadTime(written, hints);
}

Post PostOf(const Cells& cells, std::optional<Time> time, PostBuffers& buffers) {
  const std::string_view author = UnlessGone(cells[Field::kAuthor]);
  const std::string_view handle = UnlessGone(cells[Field::kHandle]);
  const std::string_view repost_of = Reference(cells, Field::kRepostOf, "retweeted");
  std::string_view reply_to = Reference(cells, Field::kReplyTo, "replied_to");
  // twint names only the users that a tweet answers, and its thread.
  if (reply_to.empty() && repost_of.empty())
    reply_to = ThreadStart(cells[Field::kThread], cells[Field::kId]);
  return {.id = IsRounded(cells[Field::kId])
                    ? ""
                    : InChannel(cells[Field::kId], cells[Field::kChannel], buffers.id),
          .text = TextOf(cells, buffers.text),
          .author = !handle.empty() && IsRounded(author) ? "" : author,
          .handle = handle,
          .lang = cells[Field::kLang],
          .url = cells[Field::kUrl],
          .reply_to = InChannel(reply_to, cells[Field::kChannel], buffers.reply_to),
          .repost_of = repost_of,
          .time = time,
          .repost = IsAnyOf(PlainName(cells[Field::kRepost]), {"true", "t", "yes", "y", "1"})};
}

}  // namespace groundswell::ingest
