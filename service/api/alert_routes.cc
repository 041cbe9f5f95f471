#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "api/routes.h"
#include "codec/json.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;
using Clock = std::chrono::steady_clock;

constexpr std::uint64_t kLargestSeq = std::numeric_limits<std::int64_t>::max();

json::array EventsToJson(std::span<const AlertEvent> events) {
  json::array all;
  for (const AlertEvent& event : events) all.push_back(codec::ToJson(event));
  return all;
}

// "open" is firing or escalated.
Result<store::Archive::Filter> FilterOf(const Call& call) {
  ASSIGN_OR_RETURN(const auto from, call.TimeOf("from"));
  ASSIGN_OR_RETURN(const auto to, call.TimeOf("to"));
  const std::string_view state = call.Text("state");
  const std::string_view watch = call.Text("watch");
  if (!state.empty() && state != "open" && std::ranges::count(kAlertStateNames, state) == 0) {
    return BadRequest("state must be open, firing, escalated, resolved or retracted");
  }
  return [=](const AlertEvent& event) {
    const bool is_open = !IsEnding(event.state);
    return (state.empty() || state == Name(event.state) || (state == "open" && is_open)) &&
           (watch.empty() || watch == event.watch) && (!from || is_open || event.time >= *from) &&
           (!to || event.evidence.started <= *to);
  };
}

// Server-sent events from one place in the store on.
class EventStream {
 public:
  EventStream(const store::Archive& archive, EventSeq after) : archive_(archive), after_(after) {}

  std::optional<std::string> operator()() {
    constexpr std::size_t kEventsAtOnce = 20;
    constexpr auto kLongestSilence = std::chrono::seconds(10);
    const EventSeq last = archive_.last_event();
    if (after_ >= last && Clock::now() - spoke_ < kLongestSilence) return "";
    spoke_ = Clock::now();
    // A comment keeps proxies from hanging up, and finds out when the client has.
    if (after_ >= last) return ":\n\n";
    const auto events = archive_.EventsAfter(after_, kEventsAtOnce);
    if (!events.ok()) return std::nullopt;
    after_ = events.value().empty() ? last : events.value().back().seq;
    std::string out;
    for (const AlertEvent& event : events.value()) {
      out += fmt::format("id: {}\ndata: {}\n\n", event.seq.value,
                         codec::Serialise(codec::ToJson(event)));
    }
    return out;
  }

 private:
  const store::Archive& archive_;
  EventSeq after_;
  Clock::time_point spoke_ = Clock::now();
};

}  // namespace

Result<Response> GetAlerts(Call& call) {
  ASSIGN_OR_RETURN(const std::size_t limit, call.Limit(100));
  ASSIGN_OR_RETURN(const std::uint64_t before, call.Number("before", kLargestSeq, 0, kLargestSeq));
  ASSIGN_OR_RETURN(const auto wanted, FilterOf(call));
  ASSIGN_OR_RETURN(auto events, call.archive().LatestEvents({before}, limit + 1, wanted));
  const bool has_more = events.size() > limit;
  if (has_more) events.pop_back();
  const json::value next = has_more ? json::value(events.back().id.value) : json::value();
  json::object answer = call.AsOfNow();
  answer["alerts"] = EventsToJson(events);
  answer["next"] = next;
  return JsonResponse(answer);
}

Result<Response> GetAlert(Call& call) {
  ASSIGN_OR_RETURN(const auto events,
                   call.archive().EventsOf(ParseAlertId(call.id).value_or(AlertId{})));
  if (events.empty()) return Error{Code::kNotFound, "there is no such alert, or it has expired"};
  json::object answer = call.AsOfNow();
  answer["id"] = ToString(events.front().id);
  answer["events"] = EventsToJson(events);
  return JsonResponse(answer);
}

Result<Response> GetEvents(Call& call) {
  // A browser that reconnects sends the header with the address that it first used.
  if (const std::string_view resume = call.request.Header("last-event-id"); !resume.empty()) {
    call.request.query["after"] = resume;
  }
  const std::uint64_t last = call.archive().last_event().value;
  ASSIGN_OR_RETURN(std::uint64_t after, call.Number("after", last, 0, kLargestSeq));
  after = std::min(after, last);
  return Response{.content_type = "text/event-stream",
                  .body = "retry: 1000\n\n",
                  .headers = {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}},
                  .stream = EventStream(call.archive(), {after})};
}

}  // namespace groundswell::api
