// The shares of the leading topics over time, for a stacked chart.
#include <algorithm>
#include <map>

#include "api/routes.h"
#include "codec/json.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;

constexpr std::size_t kMostBands = 100;  // A frame of history has no more.

struct Band {
  TopicView latest;
  std::vector<double> shares;  // One for each listing; 0 where it is not listed.
  // The sum of squares, so that a short, steep rise counts as well as a steady share.
  double prominence = 0;
};

// The time of the oldest frame, or `now` if there is none. With no model named, a look-up reads
// one key, so halving the span is cheap.
Result<Time> Earliest(const store::Archive& archive, Time now) {
  Time none = Time{} - 1ms;
  while (now - none > 1ms) {
    const Time middle = none + (now - none) / 2;
    ASSIGN_OR_RETURN(const auto frame, archive.TopicsAt(middle, ""));
    (frame ? now : none) = frame ? frame->time : middle;
  }
  return now;
}

// Up to `most` listings, evenly spread as far as the frames allow. Oldest first.
Result<std::vector<Listing>> Sample(const Call& call, const ModelView& model, Time from, Time to,
                                    std::size_t most) {
  const Time now = *call.snapshot().time;
  const Duration step = (to - from) / static_cast<std::int64_t>(most - 1);
  std::vector<Listing> listings;
  for (Time at = to; at >= from && listings.size() < most;) {
    if (at == now) {
      const auto leading = std::span(model.topics).first(std::min(model.topics.size(), kMostBands));
      listings.push_back({now, {leading.begin(), leading.end()}});
    } else {
      ASSIGN_OR_RETURN(auto past, call.archive().TopicsAt(at, model.name));
      if (!past || past->time < from) break;
      listings.push_back(*std::move(past));
    }
    at = std::min(at - step, listings.back().time - 1ms);
  }
  std::ranges::reverse(listings);
  return listings;
}

// The most prominent first.
std::vector<Band> BandsOf(std::vector<Listing>& listings) {
  std::map<TopicId, Band> by_topic;
  for (std::size_t i = 0; i < listings.size(); ++i) {
    for (TopicView& topic : listings[i].topics) {
      Band& band = by_topic[topic.id];
      band.shares.resize(listings.size());
      band.shares[i] = topic.share;
      band.prominence += topic.share * topic.share;
      band.latest = std::move(topic);
    }
  }
  std::vector<Band> bands;
  bands.reserve(by_topic.size());
  for (auto& [id, band] : by_topic) bands.push_back(std::move(band));
  std::ranges::stable_sort(bands, std::greater{}, &Band::prominence);
  return bands;
}

json::array BandsToJson(std::span<const Band> bands, std::size_t limit) {
  json::array out;
  for (const Band& band : bands) {
    if (out.size() == limit) break;
    json::array shares;
    for (const double share : band.shares) shares.push_back(codec::Rounded(share));
    out.push_back({{"id", ToString(band.latest.id)},
                   {"label", band.latest.label},
                   {"shares", std::move(shares)}});
  }
  return out;
}

}  // namespace

Result<Response> GetShares(Call& call) {
  ASSIGN_OR_RETURN(const ModelView* model, call.Model());
  ASSIGN_OR_RETURN(const auto from, call.TimeOf("from"));
  ASSIGN_OR_RETURN(const auto to, call.TimeOf("to"));
  ASSIGN_OR_RETURN(const std::size_t limit, call.Number("limit", 10, 1, kMostBands));
  ASSIGN_OR_RETURN(const std::size_t points, call.Number("points", 90, 2, 240));
  std::optional<Time> earliest;
  std::vector<Listing> listings;
  if (const std::optional<Time> now = call.snapshot().time) {
    ASSIGN_OR_RETURN(earliest, Earliest(call.archive(), *now));
    const Time end = std::min(to.value_or(*now), *now);
    const Time start = std::max(from.value_or(end - 24h), *earliest);
    ASSIGN_OR_RETURN(listings, Sample(call, *model, start, end, points));
  }
  json::array times;
  for (const Listing& listing : listings) times.emplace_back(FormatTime(listing.time));
  json::object answer = call.AsOfNow();
  answer["model"] = model->name;
  answer["earliest"] = codec::ToJson(earliest);
  answer["times"] = std::move(times);
  answer["topics"] = BandsToJson(BandsOf(listings), limit);
  return JsonResponse(answer);
}

}  // namespace groundswell::api
