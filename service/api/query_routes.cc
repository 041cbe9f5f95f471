#include <algorithm>

#include "api/routes.h"
#include "codec/json.h"
#include "text/fold.h"
#include "text/query.h"
#include "text/sentences.h"
#include "text/tokenizer.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;
using codec::Rounded;

constexpr std::size_t kMostSentences = 200;
constexpr std::size_t kMostQueryTerms = 16;
constexpr std::size_t kMostTopicsOfText = 5;

// A topic too small to be listed has no label to show, and is left out.
json::array WeightsToJson(std::span<const TopicWeight> weights, const ModelView& model) {
  json::array out;
  for (const auto [id, weight] : weights) {
    if (out.size() == kMostTopicsOfText) break;
    const auto topic = std::ranges::find(model.topics, id, &TopicView::id);
    if (topic == model.topics.end()) continue;
    out.push_back({{"id", ToString(id)},
                   {"label", topic->label},
                   {"terms", codec::ToJson(topic->terms)},
                   {"weight", Rounded(weight)}});
  }
  return out;
}

// How much of a topic's weight the query's names hold. `terms` are the same under stemming.
double WeightOf(const text::Query& query, std::span<const TermHash> terms, const TopicView& topic) {
  thread_local text::Passage passage;
  const auto is_named = [](const text::Query::Part& part) { return part.name.IsIn(passage); };
  double weight = 0;
  for (std::size_t i = 0; i < topic.terms.size(); ++i) {
    passage.Read(topic.terms[i]);
    if (std::ranges::any_of(query.parts, is_named) ||
        std::ranges::count(terms, text::HashFolded(topic.terms[i])) > 0) {
      weight += topic.weights[i] + 1e-9;
    }
  }
  passage.Read(topic.label);
  return weight > 0 || std::ranges::none_of(query.parts, is_named) ? weight : 1e-9;
}

struct Hit {
  const TopicView* topic;
  std::uint32_t posts;
  double weight;
};

json::array HitsToJson(std::vector<Hit> hits, std::size_t limit) {
  std::ranges::stable_sort(hits, std::greater{},
                           [](const Hit& hit) { return std::pair(hit.posts, hit.weight); });
  json::array out;
  for (const Hit& hit : std::span(hits).first(std::min(hits.size(), limit))) {
    json::object topic = codec::ToJson(*hit.topic, 1);
    topic["matching_posts"] = hit.posts;
    out.push_back(std::move(topic));
  }
  return out;
}

// Counts the posts of topics that have since merged towards their successors.
Status FollowMerges(const Call& call, std::map<TopicId, std::uint32_t>& by_topic) {
  // Among very many, most are one-post clusters, which have no lineage and change no ranking.
  constexpr std::size_t kMostFollowedInFull = 1000;
  std::map<TopicId, std::uint32_t> followed;
  for (const auto& [topic, posts] : by_topic) {
    if (posts == 1 && by_topic.size() > kMostFollowedInFull) {
      ++followed[topic];
      continue;
    }
    ASSIGN_OR_RETURN(const TopicId successor, call.archive().Successor(topic));
    followed[successor] += posts;
  }
  by_topic = std::move(followed);
  return {};
}

}  // namespace

Result<Response> GetSearch(Call& call) {
  ASSIGN_OR_RETURN(const ModelView* model, call.Model());
  ASSIGN_OR_RETURN(const std::size_t limit, call.Limit(20));
  if (call.Text("q").empty()) return BadRequest("give the words to search for as q");
  if (text::Tokenize(call.Text("q")).size() > kMostQueryTerms)
    return BadRequest("q may have at most 16 words");
  ASSIGN_OR_RETURN(auto matches,
                   call.Ask(engine::Search{model->name, std::string(call.Text("q"))}));
  RETURN_IF_ERROR(FollowMerges(call, matches.by_topic));

  const text::Query query(call.Text("q"));
  std::vector<Hit> holding;
  std::vector<Hit> others;
  for (const TopicView& topic : model->topics) {
    const auto matched = matches.by_topic.find(topic.id);
    const Hit hit{&topic, matched == matches.by_topic.end() ? 0 : matched->second,
                  WeightOf(query, matches.spellings, topic)};
    if (hit.weight > 0 || hit.posts > 0) (hit.weight > 0 ? holding : others).push_back(hit);
  }
  json::array volume;
  for (const auto& bucket : matches.volume) {
    volume.push_back({{"time", FormatTime(bucket.time)},
                      {"matching_posts", bucket.matching},
                      {"post_count", bucket.posts}});
  }
  json::object answer = call.AsOfNow();
  answer["model"] = model->name;
  answer["matching_posts"] = matches.posts;
  answer["ignored"] = codec::ToJson(query.ignored);
  answer["explicit"] = HitsToJson(std::move(holding), limit);
  answer["implicit"] = HitsToJson(std::move(others), limit);
  answer["step_seconds"] = ToSeconds(matches.step);
  answer["volume"] = std::move(volume);
  return JsonResponse(answer);
}

Result<Response> PostInfer(Call& call) {
  ASSIGN_OR_RETURN(const json::object body, call.Body());
  const json::value* const text = body.if_contains("text");
  if (text == nullptr || !text->is_string()) return BadRequest("the body needs `text`, a string");
  const json::value* const named = body.if_contains("model");
  if (named != nullptr && !named->is_string()) return BadRequest("`model` must be a string");
  ASSIGN_OR_RETURN(
      const ModelView* model,
      call.Model(named == nullptr ? std::string_view() : std::string_view(named->get_string())));
  const std::vector<std::string_view> sentences = text::Sentences(text->get_string());
  if (sentences.size() > kMostSentences)
    return BadRequest("the text has over 200 sentences; send it in parts");

  engine::Infer question{model->name, {std::string(text->get_string())}};
  question.texts.insert(question.texts.end(), sentences.begin(), sentences.end());
  ASSIGN_OR_RETURN(const auto weights, call.Ask(std::move(question)));

  json::array by_sentence;
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    by_sentence.push_back(
        {{"text", sentences[i]}, {"topics", WeightsToJson(weights[i + 1], *model)}});
  }
  json::object answer = call.AsOfNow();
  answer["model"] = model->name;
  answer["topics"] = WeightsToJson(weights.front(), *model);
  answer["sentences"] = std::move(by_sentence);
  return JsonResponse(answer);
}

}  // namespace groundswell::api
