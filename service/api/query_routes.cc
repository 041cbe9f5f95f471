#include <algorithm>

#include "api/routes.h"
#include "engine/engine.h"
#include "formats/json_writer.h"
#include "store/store.h"
#include "text/fold.h"
#include "text/sentences.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;
using formats::Rounded;

constexpr std::size_t kMostSentences = 200;
constexpr std::size_t kMostQueryTerms = 16;
constexpr std::size_t kMostTopicsOfText = 5;

// The distinct words of a text that can be terms.
std::vector<TermHash> TermsOf(std::string_view text, const text::Vocabulary& vocabulary) {
  std::vector<TermHash> terms;
  absl::flat_hash_set<TermHash> seen;
  for (const Token& token : text::Tokenize(text)) {
    if (!CanBeTerm(token.kind) || text::IsStopWord(token.hash)) continue;
    const TermHash key = vocabulary.KeyOf(token, text);
    if (seen.insert(key).second) terms.push_back(key);
  }
  return terms;
}

std::vector<TopicWeight> Infer(const engine::ModelSet& models, std::string_view model,
                               std::string_view text) {
  std::vector<TermId> terms;
  for (const TermHash word : TermsOf(text, models.vocabulary())) {
    const auto term = models.vocabulary().Find(word);
    if (term && !models.vocabulary().IsExcluded(*term)) terms.push_back(*term);
  }
  return models.Find(model)->model->Infer(terms);
}

// A topic too small to be listed has no label to show, and is left out.
json::array WeightsToJson(std::span<const TopicWeight> weights, const ModelView& model) {
  json::array out;
  for (const auto [id, weight] : weights) {
    if (out.size() == kMostTopicsOfText) break;
    const auto topic = std::ranges::find(model.topics, id, &TopicView::id);
    if (topic == model.topics.end()) continue;
    out.push_back({{"id", ToString(id)},
                   {"label", topic->label},
                   {"terms", formats::ToJson(topic->terms)},
                   {"weight", Rounded(weight)}});
  }
  return out;
}

// How much of a topic's weight the query's terms hold.
double WeightOf(std::span<const TermHash> terms, const TopicView& topic) {
  double weight = 0;
  for (std::size_t i = 0; i < topic.terms.size(); ++i) {
    if (std::ranges::count(terms, text::HashFolded(topic.terms[i])) > 0)
      weight += topic.weights[i] + 1e-9;
  }
  return weight;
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
    json::object topic = formats::ToJson(*hit.topic, 1);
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
    ASSIGN_OR_RETURN(const TopicId successor, call.backend.Store().history().Successor(topic));
    followed[successor] += posts;
  }
  by_topic = std::move(followed);
  return {};
}

Result<models::Explanation> Explain(const engine::Engine& engine, const Token& token,
                                    std::string_view text, std::string_view watch,
                                    std::optional<Time> at) {
  const engine::Learner& learner = engine.learner();
  const models::BurstModel* const model =
      watch.empty() ? learner.models().bursts() : learner.watches().Find(watch);
  if (model == nullptr) {
    return Error{Code::kNotFound, watch.empty() ? "the model bursts is not running"
                                                : "no such watch is in effect yet"};
  }
  const text::Vocabulary& vocabulary = learner.models().vocabulary();
  const auto term =
      CanBeTerm(token.kind) ? vocabulary.Find(vocabulary.KeyOf(token, text)) : std::nullopt;
  const Time now = learner.time().value_or(Time{});
  auto explanation = model->Explain(term, std::min(at.value_or(now), now));
  if (!explanation)
    return Error{Code::kNotFound, "that time is before the posts that are remembered"};
  if (!CanBeTerm(token.kind) || text::IsStopWord(token.hash) ||
      (term && vocabulary.IsExcluded(*term))) {
    explanation->rule = "stop_word";
    explanation->reason = "Stop words, single letters, links and emoji are never evidence.";
  }
  return *std::move(explanation);
}

}  // namespace

Result<Response> GetSearch(Call& call) {
  ASSIGN_OR_RETURN(const ModelView* model, call.Model());
  ASSIGN_OR_RETURN(const std::size_t limit, call.Limit(20));
  if (call.Text("q").empty()) return BadRequest("give the words to search for as q");
  if (text::Tokenize(call.Text("q")).size() > kMostQueryTerms)
    return BadRequest("q may have at most 16 words");
  engine::RecentPosts::Matches matches;
  std::vector<TermHash> spellings;  // As topics show the terms.
  if (!call.published->mutes.CoversWordOf(call.Text("q"))) {
    RETURN_IF_ERROR(call.backend.Ask([&](const engine::Engine& engine) {
      const text::Vocabulary& vocabulary = engine.learner().models().vocabulary();
      const std::vector<TermHash> terms = TermsOf(call.Text("q"), vocabulary);
      if (!terms.empty()) matches = engine.learner().recent_posts().Search(terms, model->name);
      for (const TermHash key : terms) {
        if (const auto term = vocabulary.Find(key))
          spellings.push_back(text::HashFolded(vocabulary.Spelling(*term)));
      }
    }));
  }
  RETURN_IF_ERROR(FollowMerges(call, matches.by_topic));

  std::vector<Hit> holding;
  std::vector<Hit> others;
  for (const TopicView& topic : model->topics) {
    const auto matched = matches.by_topic.find(topic.id);
    const Hit hit{&topic, matched == matches.by_topic.end() ? 0 : matched->second,
                  WeightOf(spellings, topic)};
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

  std::vector<std::string_view> parts = {text->get_string()};
  parts.insert(parts.end(), sentences.begin(), sentences.end());
  std::vector<std::vector<TopicWeight>> weights;
  RETURN_IF_ERROR(call.backend.Ask([&](const engine::Engine& engine) {
    for (const auto& part : parts)
      weights.push_back(Infer(engine.learner().models(), model->name, part));
  }));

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

Result<Response> GetExplain(Call& call) {
  const std::vector<Token> tokens = text::Tokenize(call.Text("term"));
  if (tokens.size() != 1) return BadRequest("give one word as term");
  Token token = tokens.front();
  if (token.kind == TokenKind::kAddressee) token.kind = TokenKind::kMention;
  ASSIGN_OR_RETURN(const auto at, call.TimeOf("at"));
  std::optional<Result<models::Explanation>> asked;
  RETURN_IF_ERROR(call.backend.Ask([&](const engine::Engine& engine) {
    asked = Explain(engine, token, call.Text("term"), call.Text("watch"), at);
  }));
  ASSIGN_OR_RETURN(models::Explanation why, *std::move(asked));
  if (call.published->mutes.terms().contains(token.hash)) {
    why.rule = "muted";
    why.reason = "The term is muted, so it is not counted.";
  }
  json::object answer = call.AsOfNow();
  answer.insert({{"term", token.SpellingIn(call.Text("term"))},
                 {"from", FormatTime(why.from)},
                 {"to", FormatTime(why.to)},
                 {"post_count", why.posts},
                 {"authors", why.authors},
                 {"baseline_share", Rounded(why.baseline_share)},
                 {"expected_authors", Rounded(why.expected_authors)},
                 {"score", Rounded(why.score)},
                 {"threshold", Rounded(why.threshold)},
                 {"rule", why.rule},
                 {"reason", why.reason},
                 {"topic", formats::ToJson(why.topic)}});
  return JsonResponse(answer);
}

}  // namespace groundswell::api
