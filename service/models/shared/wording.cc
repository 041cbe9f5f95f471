#include "models/shared/wording.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace groundswell::models {
namespace {

constexpr std::size_t kShownTerms = 12;
constexpr float kLeastLift = 0.05F;  // In nats. It orders the words of a topic that is the feed.

// ln of how much likelier word i is in the topic's posts than in the feed's.
float LogLift(const Profile& profile, std::size_t i) {
  return std::log(std::min(profile.counts[i] / profile.posts, 1.0F)) + profile.words.idf[i];
}

}  // namespace

std::vector<WeightedTerm> TellingTerms(const Profile& profile, const text::Vocabulary& vocabulary) {
  std::vector<WeightedTerm> terms;
  terms.reserve(profile.words.size);
  float total = 0;
  for (std::size_t i = 0; i < profile.words.size; ++i) {
    if (vocabulary.IsExcluded(profile.words.terms[i])) continue;
    const float weight = profile.counts[i] * std::max(LogLift(profile, i), kLeastLift);
    terms.push_back({profile.words.terms[i], weight});
    total += weight;
  }
  const auto shown = static_cast<std::ptrdiff_t>(std::min(terms.size(), kShownTerms));
  std::ranges::partial_sort(terms, terms.begin() + shown, {}, [](const WeightedTerm& term) {
    return std::tuple(-term.weight, term.term);
  });
  terms.resize(shown);
  for (WeightedTerm& term : terms) term.weight /= total * 1.0001F;  // Rounding must not pass 1.
  return terms;
}

float Focus(const Profile& profile, const text::Vocabulary& /*vocabulary*/) {
  float sum = 0;
  float largest = 0;
  for (std::size_t i = 0; i < profile.words.size && profile.counts[i] > 1; ++i) {
    const float rate = std::min((profile.counts[i] - 1) / profile.posts, 1.0F);
    const float part = rate * rate * std::max(LogLift(profile, i), 0.0F);
    sum += part;
    largest = std::max(largest, part);
  }
  return sum - largest;
}

}  // namespace groundswell::models
