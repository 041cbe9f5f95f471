#include "ingest/formats/bluesky.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>
#include "ingest/wording.h"

namespace groundswell::ingest {
namespace {

constexpr std::string_view kPosts = "app.bsky.feed.post";

constexpr std::string_view kProfiles = "app.bsky.actor.profile";

constexpr Duration kOldestNews = std::chrono::hours(1);

struct Link {
  std::size_t begin;  // In bytes.
  std::size_t end;
  std::string_view uri;

  friend auto operator<=>(const Link&, const Link&) = default;
};

// A client shows "example.com/a-long-pa..." and keeps the whole address in a facet.
std::string WithWholeLinks(Json post) {
  const std::string_view text = post["text"].Text();
  std::vector<Link> links;
  post["facets"].ForEachItem([&links](Json facet) {
    const std::string_view uri = facet["features"].First()["uri"].Text();
    const auto begin = facet["index"]["byteStart"].AsCount();
    const auto end = facet["index"]["byteEnd"].AsCount();
    if (begin && end && uri.size() <= 4 * BatchBuilder::kLongestField)
      links.push_back({*begin, *end, uri});
  });
  std::ranges::sort(links);
  std::string whole;
  std::size_t copied = 0;
  for (const Link& link : links) {
    if (link.begin < copied || link.begin >= link.end || link.end > text.size() ||
        link.end - link.begin > link.uri.size() + 3) {
      continue;
    }
    std::string_view shown = text.substr(link.begin, link.end - link.begin);
    if (!simdjson::validate_utf8(shown.data(), shown.size())) continue;
    if (shown.ends_with("...") || shown.ends_with("…")) shown.remove_suffix(3);
    // Words that are linked stay words.
    if (shown.find('.') == std::string_view::npos || link.uri.find(shown) == std::string_view::npos)
      continue;
    whole.append(text.substr(copied, link.begin - copied)).append(link.uri);
    copied = link.end;
  }
  return whole.append(text.substr(copied));
}

// Its author has asked that it be kept from the public, or marked it as not for all.
bool IsRestricted(Json record) {
  constexpr std::string_view kLabels[] = {"!no-unauthenticated", "porn", "sexual", "nudity",
                                          "graphic-media"};
  bool found = false;
  record["labels"]["values"].Or(record["labels"]).ForEachItem([&](Json label) {
    found = found || std::ranges::count(kLabels, label["val"].Text()) > 0;
  });
  return found;
}

std::string WebAddressOf(std::string_view uri) {
  constexpr std::string_view kScheme = "at://";
  const std::size_t collection = uri.find(kPosts);
  if (!uri.starts_with(kScheme) || collection == std::string_view::npos) return {};
  return fmt::format("https://bsky.app/profile/{}post{}",
                     uri.substr(kScheme.size(), collection - kScheme.size()),
                     uri.substr(collection + kPosts.size()));
}

// A record only names the post that it quotes, so that counts as a link.
std::string TextOf(Json post) {
  std::string text = WithWholeLinks(post);
  const Json embed = post["embed"];
  const Json media = embed["media"].Or(embed);
  media["images"].Or(media["items"]).ForEachItem([&text](Json each) {
    AppendOwn(each["alt"].Text(), text);
  });
  AppendOwn(media["alt"].Text(), text);
  const Json card = media["external"];
  AppendOwn(card["uri"].Text(), text);
  AppendOwn(WebAddressOf(embed["record"]["record"].Or(embed["record"])["uri"].Text()), text);
  AppendBorrowed({card["title"].Text(), card["description"].Text()}, text);
  return text;
}

// `post` has all that its record does not.
void AddPost(Json record, Post post, std::string_view quoted_text, BatchBuilder& out) {
  std::string text = TextOf(record);
  AppendBorrowed({quoted_text}, text);
  if (text.empty() && record["embed"]) return out.Skip(Fate::kControl);
  const std::string url = WebAddressOf(post.id);
  post.text = text;
  post.url = url;
  post.lang = record["langs"].First().Text();
  post.reply_to = record["reply"]["parent"]["uri"].Text();
  out.AddPost(post);
}

// As a search or a feed of the API shows a post.
void AddView(Json view, BatchBuilder& out) {
  if (IsRestricted(view) || IsRestricted(view["record"]) || IsRestricted(view["author"]))
    return out.Skip(Fate::kControl);
  Json quoted = view["embed"]["record"]["record"].Or(view["embed"]["record"]);
  if (!quoted["value"] || IsRestricted(quoted) || IsRestricted(quoted["author"])) quoted = {};
  AddPost(view["record"],
          {.id = view["uri"].Text(),
           .author = view["author"]["did"].Text(),
           .handle = view["author"]["handle"].Text(),
           .quote_of = quoted["uri"].Text(),
           .repost_author = quoted["author"]["did"].Text(),
           .time = view["indexedAt"]
                       .Or(view["indexed_at"])
                       .Or(view["record"]["createdAt"])
                       .Or(view["record"]["created_at"])
                       .AsTime()},
          quoted["value"]["text"].Text(), out);
}

// A record's key is usually the microsecond of its making and 10 more bits, in base 32.
std::optional<Time> TimeInKey(std::string_view rkey) {
  constexpr std::string_view kDigits = "234567abcdefghijklmnopqrstuvwxyz";
  if (rkey.size() != 13 || !rkey.starts_with('3') ||
      rkey.find_first_not_of(kDigits) != std::string_view::npos)
    return std::nullopt;
  std::uint64_t number = 0;
  for (const char digit : rkey) number = number << 5U | kDigits.find(digit);
  return FromMillis(static_cast<std::int64_t>((number >> 10U) / 1000));
}

// Version 2 wraps the event, and has the commit's members in the event itself.
Json EventIn(Json record) { return record["payload"].Or(record); }

// The post's own `createdAt` is whatever its client chose.
std::optional<Time> TimeOfEvent(Json event) { return event["time_us"].Or(event["time"]).AsTime(); }

}  // namespace

bool DecodeBluesky(Json record, BatchBuilder& out) {
  if (record["uri"].Text().starts_with("at://") && record["record"]["text"].IsString()) {
    AddView(record, out);
    return true;
  }
  const Json event = EventIn(record);
  const std::string_view did = event["did"].Text();
  const bool is_v1 = !did.empty() && event["time_us"] && event["kind"];
  const bool is_v2 = event["$type"].Text().starts_with("network.bsky.jetstream.") ||
                     (!did.empty() && event["operation"] && event["rkey"]) ||
                     (!did.empty() && record["payload"]) || record["$type"].Text() == "error";
  if (!is_v1 && !is_v2) return false;

  const Json commit = event["commit"].Or(event);
  const std::string_view operation =
      commit["collection"].Text() == kPosts ? commit["operation"].Text() : "";
  const std::string_view rkey = commit["rkey"].Text();
  const std::string id = fmt::format("at://{}/{}/{}", did, kPosts, rkey);
  const std::optional<bool> active = event["account"].Or(event)["active"].AsBool();
  const bool is_restricted = IsRestricted(commit["record"]);
  if (active.has_value()) {
    *active ? out.AddReinstate(did, TimeOfEvent(event)) : out.AddTakedown(did, TimeOfEvent(event));
  } else if (commit["collection"].Text() == kProfiles && commit["record"].IsObject()) {
    // As a handle, so that the profile's word and the account's state do not undo each other.
    const std::string name = fmt::format("@{}", did);
    is_restricted ? out.AddTakedown(name, TimeOfEvent(event))
                  : out.AddReinstate(name, TimeOfEvent(event));
  } else if ((operation != "create" || is_restricted) && operation != "delete" &&
             operation != "update") {
    out.Skip(Fate::kControl);
  } else if (did.empty() || rkey.empty()) {
    out.Skip(Fate::kMalformed, "a commit must have a did and an rkey");
  } else if (operation == "delete" || is_restricted) {
    out.AddDelete(id, TimeOfEvent(event));
  } else if (operation == "update") {
    out.AddEdit(id, TextOf(commit["record"]), TimeOfEvent(event));
  } else {
    // Version 2 sends a whole repository again after a break in it, stamped now.
    std::optional<Time> time = TimeOfEvent(event);
    if (const auto made = TimeInKey(rkey); !is_v1 && made && *made + kOldestNews < time)
      time = made;
    AddPost(commit["record"], {.id = id, .author = did, .time = time}, {}, out);
  }
  return true;
}

JetstreamFrame ReadJetstreamFrame(std::string_view bytes) {
  thread_local JsonParser parser;
  Json record;
  if (parser.Parse(bytes, record) != simdjson::SUCCESS) return {};
  const Json event = EventIn(record);
  const std::string_view type = event["$type"].Text();
  JetstreamFrame frame{.time = TimeOfEvent(event),
                       .seq = event["seq"].AsCount(),
                       .author = std::string(event["did"].Text()),
                       .is_sync = type.ends_with("#sync")};
  if (event["operation"].Text() == "create" && event["collection"].Text() == kPosts) {
    const std::optional<Time> in_key = TimeInKey(event["rkey"].Text());
    frame.written = in_key ? in_key : event["record"]["createdAt"].AsTime();
  }
  if (type == "error" || type.ends_with("#info"))
    frame.notice =
        fmt::format("{}: {}", event["error"].Or(event["name"]).Text(), event["message"].Text());
  return frame;
}

}  // namespace groundswell::ingest
