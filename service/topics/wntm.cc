#include "topics/wntm.h"

#include "topics/shared/topic_model.h"
#include "topics/shared/word_odds.h"

namespace groundswell::topics {
namespace {

constexpr float kAlpha = 1.0F;      // The weight of the post's prior in a word's proportions.
constexpr std::size_t kWindow = 9;  // The paper's sliding window of 10 words.

// Each word has a pseudo-document: all its neighbours so far. The network is symmetric, so the
// topic counts of a word's pseudo-document are, in expectation, the word's own row of the table.
class Wntm final : public TopicModel {
 public:
  using TopicModel::TopicModel;

 private:
  void Fit(PostFit& fit) const override {
    if (fit.near.size == 1) return fit.GiveAllTo(0);
    odds_.Read(table(), fit);
    const PerTopic prior = odds_.Prior(fit);
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      for (std::size_t i = 0; i < fit.words.size; ++i) {
        documents_[k][i] = odds_.counts()[k][i] + kAlpha;
      }
    }
    // Word j joins the pseudo-document of each neighbour i: P(k) ~ theta[i][k] * phi[k][j].
    SharePairs(fit.shape(), kWindow, prior, documents_, odds_.phi(), nullptr, fit.credits);
    // P(k | post) = sum over words of theta[i][k] * P(i | post).
    fit.weights = ShareWords(fit.shape(), prior, documents_, kWholePost, proportions_);
    for (float& weight : fit.weights) weight /= static_cast<float>(fit.words.size);
  }

  mutable WordOdds odds_;
  mutable PerTopicAndTerm documents_{};
  mutable PerTopicAndTerm proportions_{};
};

}  // namespace

Result<std::unique_ptr<Model>> CreateWntm(const ModelOptions& options,
                                          const ModelContext& context) {
  return CreateTopicModel<Wntm>({.name = "wntm"}, options, context);
}

}  // namespace groundswell::topics
