#include <algorithm>

#include "api/routes.h"
#include "codec/json.h"
#include "engine/catalogue.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;
using codec::ToJson;

constexpr std::size_t kUsualLimit = 20;
constexpr std::size_t kAllExamples = 10;
constexpr Time kEndOfTime = std::chrono::sys_days{std::chrono::year{10000} / 1 / 1};

Result<Response> Page(const Call& call, json::object answer, std::span<const TopicView> topics,
                      std::size_t examples) {
  const auto item = [=](std::size_t index) { return ToJson(topics[index], examples); };
  ASSIGN_OR_RETURN(const json::object page, call.Page("topics", topics.size(), kUsualLimit, item));
  answer.insert(page.begin(), page.end());
  return JsonResponse(answer);
}

const TopicView* FindCurrent(const Snapshot& snapshot, TopicId id) {
  const auto in = [id](const std::vector<TopicView>& topics) {
    const auto found = std::ranges::find(topics, id, &TopicView::id);
    return found == topics.end() ? nullptr : &*found;
  };
  for (const ModelView& model : snapshot.models) {
    if (const TopicView* topic = in(model.topics)) return topic;
  }
  return in(snapshot.watched);
}

// A topic as it is, or as it was last seen.
Result<TopicPoint> Find(const Call& call, TopicId id) {
  if (const TopicView* topic = FindCurrent(call.snapshot(), id))
    return TopicPoint{*call.snapshot().time, *topic};
  ASSIGN_OR_RETURN(auto last, call.archive().LastPoint(id));
  if (!last) return Error{Code::kNotFound, "there is no such topic, or its history has expired"};
  return *std::move(last);
}

Result<TopicId> IdOf(const Call& call) {
  if (const auto id = ParseTopicId(call.id)) return *id;
  return Error{Code::kNotFound, "a topic's id looks like t2041"};
}

json::object ToJson(const LineageEvent& event) {
  constexpr std::string_view kKinds[] = {"born", "split", "merged", "ended"};
  const Lineage& change = event.change;
  json::object out{{"time", FormatTime(event.time)},
                   {"event", kKinds[static_cast<std::size_t>(change.kind)]},
                   {"topic", ToString(change.topic)}};
  if (change.other != kNoTopic)
    out[change.kind == Lineage::Kind::kSplit ? "from" : "into"] = ToString(change.other);
  return out;
}

// At most `limit` points, evenly spread. Counts are running totals, so `posts` stays whole.
json::array PointsToJson(std::span<const TopicPoint> points, Time from, std::size_t limit) {
  const auto first = std::ranges::lower_bound(points, from, {}, &TopicPoint::time);
  std::uint64_t posts_before = first == points.begin() ? 0 : std::prev(first)->topic.posts;
  const std::span shown(first, points.end());
  const std::size_t stride = (shown.size() + limit - 1) / limit;
  json::array out;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if ((shown.size() - 1 - i) % stride != 0) continue;
    const TopicView& topic = shown[i].topic;
    const std::uint64_t posts = topic.posts - std::min(topic.posts, posts_before);
    posts_before = topic.posts;
    out.push_back({{"time", FormatTime(shown[i].time)},
                   {"post_count", posts},
                   {"share", codec::Rounded(topic.share)},
                   {"label", topic.label},
                   {"terms", ToJson(topic.terms)}});
  }
  return out;
}

}  // namespace

Result<Response> GetTopics(Call& call) {
  ASSIGN_OR_RETURN(const ModelView* model, call.Model());
  ASSIGN_OR_RETURN(const auto at, call.TimeOf("at"));
  std::optional<Time> time = call.snapshot().time;
  std::span<const TopicView> topics = model->topics;
  std::optional<Listing> past;
  if (at && at < time) {
    ASSIGN_OR_RETURN(past, call.archive().TopicsAt(*at, model->name));
    if (!past) past = {.time = *at};
    time = past->time;
    topics = past->topics;
  }
  json::object answer = call.AsOf(time);
  answer["model"] = model->name;
  return Page(call, std::move(answer), topics, 1);
}

Result<Response> GetEmerging(Call& call) {
  ASSIGN_OR_RETURN(const ModelView* model, call.Model(engine::DetectorInfo().name));
  if (model->kind == ModelKind::kThemes) return BadRequest("model must be bursts or bbtm");
  json::object answer = call.AsOfNow();
  answer["model"] = model->name;
  answer["warming_up"] = call.snapshot().warm_up < 1;
  const std::string_view watch = call.Text("watch");
  if (watch.empty()) return Page(call, std::move(answer), model->topics, 3);
  if (model->kind != ModelKind::kDetector) return BadRequest("a watch has only the model bursts");
  if (call.published->rules().watches().Find(watch) == nullptr) {
    return Error{Code::kNotFound, "there is no such watch"};
  }
  std::vector<TopicView> inside;
  std::ranges::copy_if(call.snapshot().watched, std::back_inserter(inside),
                       [watch](const TopicView& topic) { return topic.burst->watch == watch; });
  return Page(call, std::move(answer), inside, 3);
}

// A merged topic's id answers with its successor.
Result<Response> GetTopic(Call& call) {
  ASSIGN_OR_RETURN(const TopicId asked, IdOf(call));
  ASSIGN_OR_RETURN(const TopicId id, call.archive().Successor(asked));
  ASSIGN_OR_RETURN(const auto found, Find(call, id));
  ASSIGN_OR_RETURN(const auto lineage, call.archive().LineageOf(id));
  json::object answer = call.AsOf(found.time);
  for (const auto& [key, value] : ToJson(found.topic, kAllExamples)) answer[key] = value;
  answer["current"] = FindCurrent(call.snapshot(), id) != nullptr;
  if (id != asked) answer["successor_of"] = ToString(asked);
  json::array events;
  for (const LineageEvent& event : lineage) events.push_back(ToJson(event));
  answer["lineage"] = std::move(events);
  return JsonResponse(answer);
}

Result<Response> GetTopicHistory(Call& call) {
  ASSIGN_OR_RETURN(const TopicId id, IdOf(call));
  ASSIGN_OR_RETURN(const auto from, call.TimeOf("from"));
  ASSIGN_OR_RETURN(const auto to, call.TimeOf("to"));
  ASSIGN_OR_RETURN(const std::size_t limit, call.Limit(1000));
  ASSIGN_OR_RETURN(const TopicId successor, call.archive().Successor(id));
  const auto latest = Find(call, id);
  if (!latest.ok() && successor == id) return latest.error();
  ASSIGN_OR_RETURN(auto points,
                   call.archive().Points(id, from.value_or(Time{}), to.value_or(kEndOfTime)));
  if (latest.ok() && latest.value().time <= to.value_or(kEndOfTime) &&
      (points.empty() || points.back().time < latest.value().time)) {
    points.push_back(latest.value());
  }
  json::object answer = call.AsOfNow();
  answer["id"] = ToString(id);
  if (successor != id) answer["successor"] = ToString(successor);
  answer["history"] = PointsToJson(points, from.value_or(Time{}), limit);
  return JsonResponse(answer);
}

}  // namespace groundswell::api
