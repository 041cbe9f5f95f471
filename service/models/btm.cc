#include "models/btm.h"

#include "models/shared/word_odds.h"

namespace groundswell::models {
namespace {

constexpr float kJoinCosine = 0.09F;
constexpr float kMergeCosine = 0.4F;
constexpr float kCandidateBias = 0.5F;
constexpr float kBeta = 0.02F;
constexpr float kWords = 10000.0F;
constexpr float kSharpness = 0.5F;
constexpr std::size_t kWindow = 15;

class Btm final : public TopicModel {
 public:
  Btm(const Method& method, const PoolOptions& pool, const ModelContext& context)
      : TopicModel(method, pool, context) {}

 private:
  // P(k | biterm i, j) is proportional to theta[k] * phi[k][i] * phi[k][j].
  void Fit(PostFit& fit) const override {
    WordProbabilities(table(), fit, {kBeta, kWords}, phi_);
    const PerTopic theta = WholePostPosterior(table(), fit, phi_, kSharpness);
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      for (std::size_t i = 0; i < fit.words.size; ++i) left_[k][i] = theta[k] * phi_[k][i];
    }
    SharePairs(fit.shape(), kWindow, left_, phi_, nullptr, fit.credits);
    WeighByCredits(fit);
  }

  mutable PerTopicAndTerm phi_{};
  mutable PerTopicAndTerm left_{};
};

}  // namespace

Result<std::unique_ptr<Model>> CreateBtm(const ModelOptions& options, const ModelContext& context) {
  const Method method{.name = "btm",
                      .join_cosine = kJoinCosine,
                      .merge_cosine = kMergeCosine,
                      .candidate_bias = kCandidateBias};
  return CreateTopicModel<Btm>(method, options, context);
}

}  // namespace groundswell::models
