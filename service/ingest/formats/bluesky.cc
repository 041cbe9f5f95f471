#include "ingest/formats/bluesky.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace groundswell::ingest {
namespace {

constexpr std::string_view kPosts = "app.bsky.feed.post";

constexpr std::string_view kProfiles = "app.bsky.actor.profile";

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
bool IsRestricted(Json record, std::initializer_list<std::string_view> labels) {
  bool found = false;
  record["labels"]["values"].ForEachItem(
      [&](Json label) { found = found || std::ranges::count(labels, label["val"].Text()) > 0; });
  return found;
}

// Version 2 wraps the event, and has the commit's members in the event itself.
Json EventIn(Json record) { return record["payload"].Or(record); }

// The post's own `createdAt` is whatever its client chose.
std::optional<Time> TimeOfEvent(Json event) { return event["time_us"].Or(event["time"]).AsTime(); }

}  // namespace

bool DecodeBluesky(Json record, BatchBuilder& out) {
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
  const bool is_restricted = IsRestricted(
      commit["record"], {"!no-unauthenticated", "porn", "sexual", "nudity", "graphic-media"});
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
    out.AddEdit(id, WithWholeLinks(commit["record"]), TimeOfEvent(event));
  } else {
    out.AddPost({.id = id,
                 .text = WithWholeLinks(commit["record"]),
                 .author = did,
                 .lang = commit["record"]["langs"].First().Text(),
                 .url = fmt::format("https://bsky.app/profile/{}/post/{}", did, rkey),
                 .reply_to = commit["record"]["reply"]["parent"]["uri"].Text(),
                 .time = TimeOfEvent(event)});
  }
  return true;
}

std::optional<Time> JetstreamTime(std::string_view frame) {
  thread_local JsonParser parser;
  Json record;
  return parser.Parse(frame, record) == simdjson::SUCCESS ? TimeOfEvent(EventIn(record))
                                                          : std::nullopt;
}

}  // namespace groundswell::ingest
