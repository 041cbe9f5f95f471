#include "engine/answers.h"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "text/clues.h"
#include "text/fold.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::engine {
namespace {

Error NotRunning(std::string_view model) {
  return {Code::kNotFound, fmt::format("the model {} is not running", model)};
}

class Answerer {
 public:
  Answerer(const Learner& learner, const text::Mutes& mutes)
      : learner_(learner), vocabulary_(learner.vocabulary()), mutes_(mutes) {}

  Result<Answer> operator()(const Search& search) const {
    RETURN_IF_ERROR(Source(search.model));
    const std::vector<TermHash> terms = vocabulary_.KeysOf(search.words);
    if (terms.empty() || mutes_.CoversWordOf(search.words)) return Search::Answer();
    Search::Answer answer = learner_.recent_posts().Find(terms, search.model, learner_.texts());
    for (const TermHash key : terms) {
      if (const auto term = vocabulary_.Find(key))
        answer.spellings.push_back(text::HashFolded(vocabulary_.Spelling(*term)));
    }
    return answer;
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

    // A name of several words is as common as the rarest of them, unless one of them has fired.
    const auto rank = [](const Explanation& why) {
      return std::pair(why.rule != Rule::kFired, why.counts ? why.counts->posts : 0);
    };
    std::optional<Explanation> telling;
    const auto consider = [&](const Explanation& why) {
      if (!telling || rank(why) < rank(*telling)) telling = why;
    };
    std::optional<Clue> last;
    for (const Token& token : tokens) {
      if (mutes_.CoversWord(token.hash)) return Explain::Answer{at, {Rule::kMuted}};
      const std::optional<Clue> clue = ClueOf(token, explain.word);
      const std::optional<Clue> before = std::exchange(last, clue);
      if (!clue) continue;
      consider(detector->Explain(*clue, at));
      if (!before) continue;
      // Two words count as a name only in capitals, so its counts alone could mislead.
      const Explanation name = detector->Explain(text::ClueOfName(*before, *clue), at);
      if (name.scored) consider(name);
    }
    return Explain::Answer{at, telling.value_or(Explanation{Rule::kStopWord})};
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
  // Nothing for what is never evidence.
  [[nodiscard]] std::optional<Clue> ClueOf(Token token, std::string_view text) const {
    if (token.kind == TokenKind::kUrl) return text::ClueOfLink(token.SpellingIn(text));
    if (token.kind == TokenKind::kAddressee) token.kind = TokenKind::kMention;
    if (!CanBeTerm(token.kind) || text::IsStopWord(token.hash)) return std::nullopt;
    const auto term = vocabulary_.Find(vocabulary_.KeyOf(token, text));
    if (!term) return text::ClueOfWord(token.SpellingIn(text));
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
