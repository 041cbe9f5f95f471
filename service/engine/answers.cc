#include "engine/answers.h"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "engine/search.h"
#include "text/clues.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::engine {
namespace {

Error NotRunning(std::string_view model) {
  return {Code::kNotFound, fmt::format("the model {} is not running", model)};
}

std::uint32_t PostsOf(const Explanation& why) { return why.counts ? why.counts->posts : 0; }

// The hashtags and mentions that a text::Name of these words also matches.
std::vector<std::string> TagsOf(std::span<const Token> tokens, std::string_view words) {
  if (words.find_first_of("@$") == 0 || tokens.front().kind == TokenKind::kUrl) return {};
  std::vector<std::string> tags;
  for (const char* const joint : {"", "_"}) {
    std::string name;
    for (const Token& token : tokens)
      name.append(name.empty() ? "" : joint).append(token.SpellingIn(words));
    if (name.starts_with('#')) return {name};
    tags.push_back("#" + name);
    tags.push_back("@" + name);
  }
  return tags;
}

class Answerer {
 public:
  Answerer(const Learner& learner, const text::Mutes& mutes)
      : learner_(learner), vocabulary_(learner.vocabulary()), mutes_(mutes) {}

  Result<Answer> operator()(const Search& search) const {
    RETURN_IF_ERROR(Source(search.model));
    return AnswerSearch(search, learner_, mutes_);
  }

  Result<Answer> operator()(const Infer& infer) const {
    ASSIGN_OR_RETURN(const TopicSource* source, Source(infer.model));
    Infer::Answer answer;
    for (const std::string& text : infer.texts) {
      std::vector<TermId> terms;
      for (const TermHash word : vocabulary_.KeysOf(text)) {
        const auto term = vocabulary_.Find(word);
        if (term && !vocabulary_.IsExcluded(*term)) terms.push_back(*term);
      }
      answer.push_back(source->Infer(terms));
    }
    return answer;
  }

  Result<Answer> operator()(const Explain& explain) const {
    constexpr std::size_t kMostWords = 8;
    const std::vector<Token> tokens = text::Tokenize(explain.word);
    if (tokens.empty() || tokens.size() > kMostWords)
      return Error{Code::kInvalidInput, "give a word, a link or a name of up to 8 words as term"};
    ASSIGN_OR_RETURN(const detect::Detector* detector, DetectorOf(explain.watch));
    const Time now = learner_.time().value_or(Time{});
    const Time at = std::min(explain.at.value_or(now), now);

    if (mutes_.CoversWordOf(explain.word)) return Explain::Answer{at, {Rule::kMuted}};
    // Of the ways in which posts write a name, the one that fired, or else the commonest.
    Explanation telling = ExplainWords(explain.word, text::Tongue::kOther, *detector, at);
    const auto consider = [&](const std::string& words, text::Tongue tongue) {
      const Explanation why = ExplainWords(words, tongue, *detector, at);
      const auto rank = [](const Explanation& each) {
        return std::pair(each.rule == Rule::kFired, PostsOf(each));
      };
      if (rank(why) > rank(telling)) telling = why;
    };
    if (telling.rule == Rule::kStopWord && tokens.size() == 1) return Explain::Answer{at, telling};
    using enum text::Tongue;
    for (const text::Tongue tongue : {kTurkish, kFinnish, kSlavic}) consider(explain.word, tongue);
    for (const std::string& tag : TagsOf(tokens, explain.word)) consider(tag, kOther);
    return Explain::Answer{at, telling};
  }

  Result<Answer> operator()(const TopTerms& top) const {
    ASSIGN_OR_RETURN(const TopicSource* source, Source(top.model));
    TopTerms::Answer answer;
    for (const Topic& topic : source->Topics(std::numeric_limits<std::size_t>::max())) {
      std::vector<TermHash>& terms = answer.emplace_back();
      for (const WeightedTerm& each : topic.terms) {
        if (terms.size() < top.each) terms.push_back(vocabulary_.HashOf(each.term));
      }
    }
    return answer;
  }

  Result<Answer> operator()(const IsErased& asked) const {
    return learner_.texts().IsHidden(asked.post);
  }

 private:
  // A name of several words is as common as the rarest of them, unless one of them has fired.
  [[nodiscard]] Explanation ExplainWords(std::string_view words, text::Tongue tongue,
                                         const detect::Detector& detector, Time at) const {
    const auto rank = [](const Explanation& why) {
      return std::pair(why.rule != Rule::kFired, PostsOf(why));
    };
    std::optional<Explanation> telling;
    const auto consider = [&](const Explanation& why) {
      if (!telling || rank(why) < rank(*telling)) telling = why;
    };
    std::optional<Clue> last;
    for (const Token& token : text::Tokenize(words)) {
      const std::optional<Clue> clue = ClueOf(token, words, tongue);
      const std::optional<Clue> before = std::exchange(last, clue);
      if (!clue) continue;
      consider(detector.Explain(*clue, at));
      if (!before) continue;
      // Two words count as a name only in capitals, so its counts alone could mislead.
      const Explanation name = detector.Explain(text::ClueOfName(*before, *clue), at);
      if (name.scored) consider(name);
    }
    return telling.value_or(Explanation{Rule::kStopWord});
  }

  // Nothing for what is never evidence.
  [[nodiscard]] std::optional<Clue> ClueOf(Token token, std::string_view text,
                                           text::Tongue tongue) const {
    if (token.kind == TokenKind::kUrl) return text::ClueOfLink(token.SpellingIn(text));
    if (token.kind == TokenKind::kAddressee) token.kind = TokenKind::kMention;
    if (!CanBeTerm(token.kind) || text::IsStopWord(token.hash)) return std::nullopt;
    const auto term = vocabulary_.Find(vocabulary_.KeyOf(token, text));
    if (!term) return text::ClueOfWord(token.SpellingIn(text), tongue);
    return vocabulary_.IsExcluded(*term) ? std::nullopt : std::optional(vocabulary_.ClueOf(*term));
  }

  [[nodiscard]] Result<const TopicSource*> Source(std::string_view model) const {
    if (const ModelSet::Listed* const found = learner_.models().Find(model)) return &found->source;
    return NotRunning(model);
  }

  [[nodiscard]] Result<const detect::Detector*> DetectorOf(std::string_view watch) const {
    const detect::Detector* const detector =
        watch.empty() ? learner_.models().detector() : learner_.alerter().watches().Find(watch);
    if (detector != nullptr) return detector;
    return watch.empty() ? NotRunning(detect::kName)
                         : Error{Code::kNotFound, "no such watch is in effect yet"};
  }

  const Learner& learner_;
  const text::Vocabulary& vocabulary_;
  const text::Mutes& mutes_;
};

}  // namespace

Result<Answer> AnswerQuestion(const Question& question, const Learner& learner,
                              const text::Mutes& mutes) {
  return std::visit(Answerer(learner, mutes), question);
}

}  // namespace groundswell::engine
