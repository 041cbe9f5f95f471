#include "topics/lda.h"

#include <cmath>

#include "topics/drift.h"
#include "topics/shared/topic_model.h"
#include "topics/shared/word_odds.h"

namespace groundswell::topics {
namespace {

constexpr float kAlpha = 4.0F;  // The weight of the post's prior, in words.
constexpr int kIterations = 3;

// exp(digamma(x)), within 1% above x = 0.2 and next to nothing below: digamma(x) is
// digamma(x + 1) - 1 / x, and exp(digamma(y)) is close to y - 1/2 + 1 / (24 y).
float ExpDigamma(float x) {
  return (x + 0.5F + 1 / (24 * (x + 1))) * std::exp(-1 / std::max(x, 0.05F));
}

class Lda final : public TopicModel {
 public:
  using TopicModel::TopicModel;

  void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) override {
    TopicModel::ForgetTerms(terms, outcome);
    drift_.ForgetTerms(terms);
  }

 private:
  // The variational E step, from the post's prior:
  //
  //   q(k | w) ~ exp(digamma(gamma[k])) * phi[k][w]     gamma[k] = alpha[k] + sum of q(k | w)
  void Fit(PostFit& fit) const override {
    if (fit.near.size == 1) return fit.GiveAllTo(0);
    odds_.Read(table(), fit);
    const PerTopic prior = odds_.Prior(fit);
    PerTopic expected = prior;
    for (int iteration = 1;; ++iteration) {
      fit.weights = ShareWords(fit.shape(), expected, odds_.phi(), kWholePost, fit.credits);
      if (iteration == kIterations) break;
      for (std::size_t k = 0; k < fit.near.size; ++k) {
        expected[k] = ExpDigamma(kAlpha * prior[k] + fit.weights[k]);
      }
    }
    for (float& weight : fit.weights) weight /= static_cast<float>(fit.words.size);
  }

  Slot LearnPost(const SlicePost& post, Outcome& outcome) override {
    const Slot slot = TopicModel::LearnPost(post, outcome);
    return slot == kNoSlot ? slot : drift_.Check(slot, post, pool(), outcome);
  }

  void SaveOwn(proto::TopicModel& saved) const override { drift_.Save(saved); }
  bool RestoreOwn(const proto::TopicModel& saved) override { return drift_.Restore(saved); }

  mutable WordOdds odds_;
  DriftWatch drift_;
};

}  // namespace

Result<std::unique_ptr<Model>> CreateLda(const ModelOptions& options, const ModelContext& context) {
  // With the usual threshold, what has just been split off for its new words would merge again.
  return CreateTopicModel<Lda>({.name = "lda", .merge_cosine = 0.7F, .own_memory = 0.1}, options,
                               context);
}

}  // namespace groundswell::topics
