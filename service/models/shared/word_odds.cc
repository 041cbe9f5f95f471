#include "models/shared/word_odds.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace groundswell::models {
namespace {

constexpr float kLeastLogOdds = -30.0F;  // Keeps products clear of denormal numbers.
constexpr float kSizePower = 1.0F;

}  // namespace

void WordProbabilities(const WordTopicTable& table, const PostFit& fit, Smoothing smoothing,
                       PerTopicAndTerm& phi) {
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    const Slot slot = fit.near.topics[k].slot;
    table.Read(fit.words, slot, phi[k]);
    const float scale = 1 / (table.Words(slot) + smoothing.beta * smoothing.words);
    for (std::size_t i = 0; i < fit.words.size; ++i) {
      phi[k][i] = (phi[k][i] + smoothing.beta) * scale;
    }
  }
}

PerTopic WholePostPosterior(const WordTopicTable& table, const PostFit& fit,
                            const PerTopicAndTerm& phi, float sharpness) {
  PerTopic posterior = SumLogs(fit.shape(), phi);
  const std::span odds(posterior.data(), fit.near.size);
  const float largest = std::ranges::max(odds);
  float total = 0;
  for (std::size_t k = 0; k < odds.size(); ++k) {
    odds[k] = std::pow(table.Posts(fit.near.topics[k].slot) + 1, kSizePower) *
              std::exp(std::max(sharpness * (odds[k] - largest), kLeastLogOdds));
    total += odds[k];
  }
  for (float& value : odds) value /= total;
  return posterior;
}

void WeighByCredits(PostFit& fit) {
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    const float* const credits = fit.credits[k].data();
    fit.weights[k] = std::accumulate(credits, credits + fit.words.size, 0.0F) /
                     static_cast<float>(fit.words.size);
  }
}

}  // namespace groundswell::models
