#include "topics/shared/word_odds.h"

#include <algorithm>

namespace groundswell::topics {
namespace {

constexpr float kBeta = 0.1F;
constexpr float kLambda = 0.1F;
// The vocabulary is open, and over half of it has been used once. V is the rest, up to a bound.
constexpr float kReusedWords = 0.4F;
constexpr float kMostWords = 10000.0F;
constexpr int kVotePower = 4;
constexpr float kLeastVotes = 1e-3F;
constexpr float kLeastPrior = 1e-9F;  // Keeps products clear of denormal numbers.

float Power(float base, int exponent) {
  float result = 1;
  for (int i = 0; i < exponent; ++i) result *= base;
  return result;
}

}  // namespace

void WordOdds::Read(const WordTopicTable& table, const PostFit& fit, const PerTopic& own) {
  const float words = std::min(static_cast<float>(table.words() + 1) * kReusedWords, kMostWords);
  std::array<Smoothing, kMaxShortlist> smoothing;
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    const Slot slot = fit.near.topics[k].slot;
    table.Read(fit.words, slot, counts_[k]);
    const float others =
        std::max(table.Words(slot) - own[k] * static_cast<float>(fit.words.size), 0.0F);
    smoothing[k] = {.own = own[k],
                    .flat = kBeta,
                    .per_share = kLambda * table.Posts(slot),
                    .scale = 1 / ((1 + kLambda) * others + kBeta * words)};
  }
  Smooth(fit.shape(), smoothing.data(), counts_, fit.words.share, phi_, known_);
}

PerTopic WordOdds::Prior(const PostFit& fit, int cosine_power) {
  PerTopic theta;
  theta.fill(1);
  theta = ShareWords(fit.shape(), theta, phi_, known_, scratch_);
  float total = 0;
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    theta[k] = Power(theta[k] + kLeastVotes, kVotePower) *
               Power(fit.near.topics[k].cosine / fit.near.topics[0].cosine, cosine_power);
    total += theta[k];
  }
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    theta[k] = std::max(theta[k] / total, kLeastPrior);
  }
  return theta;
}

void WordOdds::ShareBiterms(PostFit& fit, const PerTopic& theta, const PerTerm* rest) const {
  fit.weights = SharePairs(fit.shape(), kBitermWindow, theta, phi_, phi_, rest, fit.credits);
}

}  // namespace groundswell::topics
