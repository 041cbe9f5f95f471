#include "engine/label.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "text/fold.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::engine {
namespace {

constexpr std::size_t kTermsConsidered = 10;
constexpr int kMostTerms = 5;
constexpr int kMostTermsInPhrase = 4;
constexpr int kFewestTerms = 3;
constexpr std::size_t kMostLinkWords = 2;
constexpr float kLeadingWeight = 0.6F;  // A term this close to the heaviest must be named.

// A run of one example that holds only terms of the topic and the small words between them.
struct Phrase {
  std::string text;
  unsigned terms = 0;  // One bit for each, by rank.
  float weight = 0;
};

class Labeller {
 public:
  Labeller(std::span<const WeightedTerm> terms, const text::Vocabulary& vocabulary)
      : terms_(terms.first(std::min(terms.size(), kTermsConsidered))), vocabulary_(vocabulary) {}

  void Read(std::string_view text) {
    const std::vector<Token> tokens = text::Tokenize(text);
    for (std::size_t first = 0; first < tokens.size(); ++first) {
      if (RankOf(tokens[first], text) < terms_.size())
        Extend(text, std::span(tokens).subspan(first));
    }
  }

  // Starts from the phrase that holds the heaviest term, and adds what it leaves out.
  [[nodiscard]] std::string Label() const {
    Phrase label;
    for (std::size_t rank = 0; rank < terms_.size(); ++rank) {
      const int count = std::popcount(label.terms);
      const bool leading =
          rank < kFewestTerms && terms_[rank].weight >= kLeadingWeight * terms_.front().weight;
      if (count >= kMostTerms || (count >= kFewestTerms && !leading)) break;
      if ((label.terms >> rank & 1U) != 0) continue;
      const Phrase next = BestPhraseWith(rank, label.terms, kMostTerms - count);
      label.text += (label.text.empty() ? "" : ", ") + next.text;
      label.terms |= next.terms;
    }
    return label.text;
  }

 private:
  [[nodiscard]] std::size_t RankOf(const Token& token, std::string_view text) const {
    const TermHash key = vocabulary_.KeyOf(token, text);
    const auto is_it = [&](const WeightedTerm& each) {
      return CanBeTerm(token.kind) && vocabulary_.HashOf(each.term) == key;
    };
    return std::ranges::find_if(terms_, is_it) - terms_.begin();
  }

  [[nodiscard]] std::string_view SpellingOf(std::size_t rank) const {
    return vocabulary_.Spelling(terms_[rank].term);
  }

  // Notes each phrase that starts at the first token.
  void Extend(std::string_view text, std::span<const Token> tokens) {
    Phrase phrase;
    std::string links;  // Small words that count only if another term follows.
    std::size_t link_words = 0;
    for (std::size_t i = 0; i < tokens.size() && std::popcount(phrase.terms) < kMostTermsInPhrase;
         ++i) {
      const std::size_t gap_from =
          i == 0 ? tokens[0].offset : tokens[i - 1].offset + tokens[i - 1].length;
      const std::string_view gap = text.substr(gap_from, tokens[i].offset - gap_from);
      if (!gap.empty() && gap != " " && gap != "-") return;
      links += gap;
      const std::size_t rank = RankOf(tokens[i], text);
      if (rank == terms_.size()) {
        const bool small =
            tokens[i].kind == TokenKind::kParticle || text::IsStopWord(tokens[i].hash);
        if (!small || ++link_words > kMostLinkWords) return;
        links += text::CaseFolded(tokens[i].SpellingIn(text));
        continue;
      }
      if ((phrase.terms >> rank & 1U) != 0) return;
      phrase.text.append(std::exchange(links, {})).append(SpellingOf(rank));
      phrase.terms |= 1U << rank;
      phrase.weight += terms_[rank].weight;
      phrases_.push_back(phrase);
    }
  }

  [[nodiscard]] Phrase BestPhraseWith(std::size_t rank, unsigned used, int room) const {
    Phrase best{.text = std::string(SpellingOf(rank)), .terms = 1U << rank};
    for (const Phrase& phrase : phrases_) {
      const bool fits = (phrase.terms >> rank & 1U) != 0 && (phrase.terms & used) == 0 &&
                        std::popcount(phrase.terms) <= room;
      if (fits && phrase.weight > best.weight) best = phrase;
    }
    return best;
  }

  std::span<const WeightedTerm> terms_;
  const text::Vocabulary& vocabulary_;
  std::vector<Phrase> phrases_;
};

}  // namespace

std::string MakeLabel(std::span<const WeightedTerm> terms, std::span<const Example> examples,
                      const text::Vocabulary& vocabulary) {
  Labeller labeller(terms, vocabulary);
  for (const Example& example : examples) labeller.Read(example.text);
  return labeller.Label();
}

}  // namespace groundswell::engine
