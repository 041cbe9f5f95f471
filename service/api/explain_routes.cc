#include <algorithm>

#include "api/routes.h"
#include "codec/json.h"
#include "codec/reasons.h"
#include "text/clues.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;
using codec::Rounded;

std::vector<Clue> CluesOf(std::string_view words) {
  std::vector<Clue> clues;
  for (const Token& token : text::Tokenize(words)) {
    const std::string_view spelling = token.SpellingIn(words);
    if (token.kind == TokenKind::kUrl) {
      clues.push_back(text::ClueOfLink(spelling));
    } else if (token.kind <= TokenKind::kAddressee && !text::IsStopWord(token.hash)) {
      clues.push_back(text::ClueOfWord(spelling));
    }
  }
  return clues;
}

// The latest firing or escalation up to `at` that was about the name or, by `why`, took its posts.
Result<std::optional<AlertEvent>> AlertOf(const Call& call, const Explanation& why, Time at) {
  const std::vector<Clue> asked = CluesOf(call.Text("term"));
  const auto holds = [&asked](const AlertEvent& event) {
    std::vector<Clue> told = event.link_keys;
    for (const std::string& term : event.terms)
      std::ranges::copy(CluesOf(term), std::back_inserter(told));
    return std::ranges::all_of(asked,
                               [&told](Clue clue) { return std::ranges::count(told, clue) > 0; });
  };
  if (asked.empty() || why.rule == Rule::kMuted || why.rule == Rule::kStopWord) return std::nullopt;
  const auto find = [&](const store::Archive::Filter& wanted) {
    return call.archive().LastEventThat([&](const AlertEvent& event) {
      return !IsEnding(event.state) && event.evidence.started <= at &&
             event.watch == call.Text("watch") && wanted(event);
    });
  };
  if (why.topic == kNoTopic) return find(holds);
  ASSIGN_OR_RETURN(auto own, find([&](const AlertEvent& event) {
                     return event.topic == why.topic && holds(event);
                   }));
  if (own) return own;
  return find([&why](const AlertEvent& event) { return event.topic == why.topic; });
}

void AddNumbers(const Explanation& why, json::object& answer) {
  for (const char* key : {"from", "to", "post_count", "authors", "baseline_share",
                          "expected_authors", "score", "threshold", "confidence"}) {
    answer[key] = nullptr;
  }
  if (const auto& counts = why.counts) {
    answer["from"] = FormatTime(counts->from);
    answer["to"] = FormatTime(counts->to);
    answer["post_count"] = counts->posts;
    answer["authors"] = counts->authors;
    answer["baseline_share"] = Rounded(counts->baseline_share);
    answer["expected_authors"] = Rounded(counts->expected_authors);
  }
  json::array evidence;
  if (const auto& scored = why.scored) {
    answer["score"] = Rounded(scored->score);
    answer["threshold"] = Rounded(scored->threshold);
    answer["confidence"] = Rounded(scored->confidence);
    for (const auto& [ground, weight] : codec::Weightiest(scored->grounds)) {
      evidence.push_back({{"kind", kGroundNames[static_cast<std::size_t>(ground)]},
                          {"weight", Rounded(weight)},
                          {"about", codec::InWords(ground)}});
    }
  }
  answer["evidence"] = std::move(evidence);
}

}  // namespace

Result<Response> GetExplain(Call& call) {
  engine::Explain question{std::string(call.Text("term")), std::string(call.Text("watch"))};
  ASSIGN_OR_RETURN(question.at, call.TimeOf("at"));
  ASSIGN_OR_RETURN(auto explained, call.Ask(std::move(question)));
  Explanation& why = explained.why;
  ASSIGN_OR_RETURN(const auto alert, AlertOf(call, why, explained.at));
  // The word was on an alert, and the detector has nothing more recent to say of it.
  if (alert && why.topic == kNoTopic &&
      (!why.counts || why.counts->posts == 0 || why.counts->from <= alert->time)) {
    why = {.rule = Rule::kFired, .topic = alert->topic};
  }
  // Then the numbers that are known are the alert's own.
  const bool has_own_numbers = why.counts.has_value();

  json::object answer = call.AsOfNow();
  answer["term"] = call.Text("term");
  answer["rule"] = Name(why.rule);
  answer["reason"] = codec::Reason(why, alert ? &*alert : nullptr);
  answer["alert"] = alert ? json::value(ToString(alert->id)) : json::value();
  answer["topic"] = codec::ToJson(alert ? alert->topic : why.topic);
  AddNumbers(why, answer);
  if (alert && !has_own_numbers) {
    answer["from"] = FormatTime(alert->evidence.started);
    answer["to"] = FormatTime(alert->time);
    answer["authors"] = alert->evidence.authors;
    answer["expected_authors"] = Rounded(alert->evidence.expected_authors);
    answer["score"] = Rounded(alert->evidence.score);
    answer["confidence"] = Rounded(alert->evidence.confidence);
  }
  return JsonResponse(answer);
}

}  // namespace groundswell::api
