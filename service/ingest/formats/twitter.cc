#include "ingest/formats/twitter.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "ingest/fields.h"
#include "ingest/formats/html.h"
#include "ingest/references.h"
#include "ingest/wording.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kLongestVersions = 256;  // Bytes. X allows five edits.

// A tweet as both versions of the API describe it.
struct Tweet {
  std::string_view id;
  std::string_view text;  // For a retweet, the original's, if the record holds that.
  std::string_view author;
  std::string_view handle;
  std::string_view lang;
  std::optional<Time> time;
  std::string_view reply_to;
  std::string_view repost_of;
  std::string_view repost_author;
  Json versions;  // The ids of all so far, its own among them.
  bool retweet = false;
  std::string_view own_text;   // A retweet's: "RT @name: " and a cut copy.
  bool for_followers = false;  // Its author is protected.
  std::vector<std::string_view> alt_texts;
  Json links;
  std::string_view quote_of;
  std::string_view quoted_text;
};

// Ids since November 2010 hold their time, to the millisecond.
std::optional<Time> TimeInId(std::string_view id) {
  constexpr std::uint64_t kFirstSnowflake = 29'700'859'247'000;
  constexpr std::int64_t kSnowflakeEpoch = 1'288'834'974'657;
  std::uint64_t number = 0;
  std::from_chars(id.data(), id.data() + id.size(), number);
  if (number < kFirstSnowflake) return std::nullopt;
  return FromMillis(static_cast<std::int64_t>(number >> 22) + kSnowflakeEpoch);
}

void Add(const Tweet& tweet, BatchBuilder& out) {
  if (tweet.for_followers) return out.Skip(Fate::kControl);
  std::string text;
  if (tweet.retweet && tweet.own_text.starts_with("RT @") && !tweet.text.starts_with("RT @")) {
    text.append(tweet.own_text.substr(0, tweet.own_text.find(' ', 4))).append(" ");
  }
  text += tweet.text;
  for (const std::string_view each : tweet.alt_texts) AppendOwn(each, text);
  // Its own text has only t.co's address.
  tweet.links.ForEachItem([&text](Json link) {
    const std::string_view url =
        link["unwound_url"].Or(link["unwound"]["url"]).Or(link["expanded_url"]).Text();
    if (!url.starts_with("https://twitter.com/") && !url.starts_with("https://x.com/"))
      AppendOwn(url, text);
  });
  tweet.links.ForEachItem([&text](Json link) {
    const Json card = link["unwound"].Or(link);
    AppendBorrowed({card["title"].Text(), card["description"].Text()}, text);
  });
  AppendBorrowed({tweet.quoted_text}, text);
  UnescapeMarkup(text);
  const std::string url = fmt::format("https://x.com/{}/status/{}",
                                      tweet.handle.empty() ? "i" : tweet.handle, tweet.id);
  // Each edit is a post of its own, which takes the place of the earlier ones.
  const std::optional<Time> time = tweet.time ? tweet.time : TimeInId(tweet.id);
  std::string replaces;
  bool is_earlier = true;
  tweet.versions.ForEachItem([&](Json version) {
    is_earlier = is_earlier && version.Text() != tweet.id && replaces.size() < kLongestVersions;
    if (is_earlier) replaces.append(replaces.empty() ? "" : " ").append(version.Text());
  });
  out.AddPost({.id = tweet.id,
               .text = text,
               .author = tweet.author,
               .handle = tweet.handle,
               .lang = tweet.lang,
               .url = url,
               .reply_to = tweet.reply_to,
               .repost_of = tweet.repost_of,
               .quote_of = tweet.quote_of,
               .repost_author = tweet.repost_author,
               .replaces = replaces,
               .time = time,
               .repost = tweet.retweet});
}

std::string_view FullTextV1(Json tweet) {
  return tweet["extended_tweet"]["full_text"].Or(tweet["full_text"]).Or(tweet["text"]).Text();
}

void DecodeV1(Json tweet, BatchBuilder& out) {
  const Json original = tweet["retweeted_status"];
  const Json user = tweet["user"];
  std::string id;
  std::string author;
  std::string parent;
  std::string original_id;
  std::string original_author;
  const Json shown = original.Or(tweet)["extended_tweet"].Or(original.Or(tweet));
  const Json quoted = original.Or(tweet)["quoted_status"];
  const Json other = original.Or(quoted)["user"];
  std::vector<std::string_view> alt_texts;
  shown["extended_entities"]["media"].ForEachItem([&alt_texts](Json each) {
    alt_texts.push_back(each["ext_alt_text"].Or(each["description"]).Text());
  });
  Add({.id = tweet["id_str"].TextOrNumber(id),
       .text = FullTextV1(original.Or(tweet)),
       .author = user["id_str"].Or(user["id"]).TextOrNumber(author),
       .handle = user["screen_name"].Text(),
       .lang = tweet["lang"].Text(),
       .time = tweet["timestamp_ms"].Or(tweet["created_at"]).AsTime(),
       .reply_to = tweet["in_reply_to_status_id_str"]
                       .Or(tweet["in_reply_to_status_id"])
                       .TextOrNumber(parent),
       .repost_of = original["id_str"].Or(original["id"]).TextOrNumber(original_id),
       .repost_author = other["id_str"].Or(other["id"]).TextOrNumber(original_author),
       .versions = tweet["edit_history"]["edit_tweet_ids"],
       .retweet = original.IsObject(),
       .own_text = FullTextV1(tweet),
       .for_followers = user["protected"].AsBool() == true,
       .alt_texts = std::move(alt_texts),
       .links = shown["entities"]["urls"],
       .quote_of = quoted["id_str"].Text(),
       .quoted_text = FullTextV1(quoted)},
      out);
}

using ById = absl::flat_hash_map<std::string_view, Json>;

ById IndexById(Json items, std::string_view id = "id") {
  ById index;
  items.ForEachItem([&](Json item) { index.emplace(item[id].Text(), item); });
  return index;
}

Json Find(const ById& index, Json id) {
  const auto found = index.find(id.Text());
  return found == index.end() ? Json() : found->second;
}

struct Includes {
  ById tweets;
  ById users;
  ById media;
};

std::string_view FullTextV2(Json tweet) {
  return tweet["note_tweet"].Or(tweet["note_post"])["text"].Or(tweet["text"]).Text();
}

void DecodeV2(Json tweet, const Includes& includes, BatchBuilder& out) {
  const ById& tweets = includes.tweets;
  Json quote;
  Json reference;
  Json parent;
  tweet["referenced_tweets"].Or(tweet["referenced_posts"]).ForEachItem([&](Json each) {
    const std::string_view type = each["type"].Text();
    if (type == "retweeted" || type == "reposted") reference = each;
    if (type == "replied_to") parent = each;
    if (type == "quoted") quote = each;
  });
  // A flattened export holds the original and the author in place.
  const Json original = reference["text"] ? reference : Find(tweets, reference["id"]);
  const Json user = Find(includes.users, tweet["author_id"]).Or(tweet["author"]);
  const Json quoted = quote["text"] ? quote : Find(tweets, quote["id"]);
  std::vector<std::string_view> alt_texts;
  const Json attachments = original.Or(tweet)["attachments"];
  attachments["media"].Or(attachments["media_keys"]).ForEachItem([&](Json each) {
    alt_texts.push_back(Find(includes.media, each).Or(each)["alt_text"].Text());
  });
  // The references are there only if they were asked for.
  const std::string_view thread = ThreadStart(tweet["conversation_id"].Text(), tweet["id"].Text());
  Add({.id = tweet["id"].Text(),
       .text = FullTextV2(original.Or(tweet)),
       .author = tweet["author_id"].Or(user["id"]).Text(),
       .handle = user["username"].Text(),
       .lang = tweet["lang"].Text(),
       .time = tweet["created_at"].AsTime(),
       .reply_to = parent      ? parent["id"].Text()
                   : reference ? ""
                               : thread,
       .repost_of = reference["id"].Text(),
       .repost_author = original.Or(quoted)["author_id"].Text(),
       .versions = tweet["edit_history_tweet_ids"].Or(tweet["edit_history_post_ids"]),
       .retweet = reference.IsObject(),
       .own_text = FullTextV2(tweet),
       .for_followers = user["protected"].AsBool() == true,
       .alt_texts = std::move(alt_texts),
       .links = original.Or(tweet)["entities"]["urls"],
       .quote_of = quoted["id"].Text(),
       .quoted_text = FullTextV2(quoted)},
      out);
}

bool HasV2Members(Json tweet) {
  return tweet["edit_history_tweet_ids"] ||
         (tweet["author_id"].IsString() &&
          (tweet["public_metrics"] || tweet["referenced_tweets"] || tweet["referenced_posts"] ||
           tweet["note_tweet"] || tweet["note_post"]));
}

// Other APIs wrap posts with long ids in "data" too. Read as tweets, they would lose what they have
// under other names, and take a wrong time from their ids.
bool CouldBeV2(Json tweet) {
  constexpr std::string_view kOwnNames[] = {"id",        "text", "created_at",
                                            "author_id", "lang", "conversation_id"};
  UsualNames usual(ByField<std::string_view>{});
  bool foreign = tweet["created_at"] && !tweet["created_at"].AsTime();
  tweet.ForEachMember([&](std::string_view key, Json /*value*/) {
    foreign = foreign || (std::ranges::count(kOwnNames, key) == 0 && usual.Offer(key));
  });
  return !foreign && (tweet["author_id"] || TimeInId(tweet["id"].Text()));
}

bool DecodeV2Data(Json record, BatchBuilder& out) {
  const Json data = record["data"];
  const Json first = data.IsArray() ? data.First() : data;
  if (!first["id"].IsString() || !first["text"].IsString()) return false;
  if (!HasV2Members(first) && !CouldBeV2(first)) return false;
  const Json more = record["includes"];
  const Includes includes{IndexById(more["tweets"].Or(more["posts"])), IndexById(more["users"]),
                          IndexById(more["media"], "media_key")};
  if (data.IsObject()) DecodeV2(data, includes, out);
  data.ForEachItem([&](Json tweet) {
    if (out.AdmitsItem()) DecodeV2(tweet, includes, out);
  });
  return true;
}

// Both versions' compliance messages. In v2 they may stand under "data".
bool DecodeErasure(Json message, BatchBuilder& out) {
  std::string buffer;
  const auto id_of = [&buffer](Json of) { return of["id_str"].Or(of["id"]).TextOrNumber(buffer); };
  const auto time_of = [](Json of) { return of["timestamp_ms"].Or(of["event_at"]).AsTime(); };
  const Json removal = message["delete"].Or(message["drop"]);
  if (const Json post = removal["status"].Or(removal["tweet"]).Or(removal["post"])) {
    out.AddDelete(id_of(post), time_of(removal));
    return true;
  }
  if (const Json user =
          message["user_delete"].Or(message["user_suspend"]).Or(message["user_protect"])) {
    out.AddTakedown(id_of(user["user"].Or(user)), time_of(user));
    return true;
  }
  if (const Json user =
          message["user_undelete"].Or(message["user_unsuspend"]).Or(message["user_unprotect"])) {
    out.AddReinstate(id_of(user["user"].Or(user)), time_of(user));
    return true;
  }
  return false;
}

// X refuses a request or a connection as RFC 7807 has it, and that title is no post.
bool IsProblem(Json record) {
  const std::string_view type = record["type"].Text();
  return (type.starts_with("https://") || type == "about:blank") && record["title"] &&
         record["detail"];
}

}  // namespace

bool IsTwitterNotice(Json record) {
  constexpr std::string_view kNotices[] = {
      "limit",         "errors",     "warning",         "disconnect", "scrub_geo",
      "user_withheld", "withheld",   "status_withheld", "friends",    "user_profile_modification",
      "undrop",        "tweet_edit", "delete"};
  // Only the first member counts: a post whose text is not found may have such names too.
  std::optional<bool> is_notice;
  record["data"].Or(record).ForEachMember([&](std::string_view key, Json value) {
    if (is_notice) return;
    is_notice = (value.IsObject() || value.IsArray()) && std::ranges::count(kNotices, key) > 0;
  });
  return is_notice == true || record["meta"]["result_count"];
}

bool DecodeTwitter(Json record, BatchBuilder& out) {
  if (record["id_str"] && record["user"].IsObject() && !FullTextV1(record).empty()) {
    DecodeV1(record, out);
  } else if (record["text"] && record["id"].IsString() && HasV2Members(record)) {
    DecodeV2(record, {}, out);
  } else if (IsProblem(record)) {
    out.Skip(Fate::kControl);
  } else {
    return DecodeV2Data(record, out) || DecodeErasure(record["data"].Or(record), out);
  }
  return true;
}

}  // namespace groundswell::ingest
