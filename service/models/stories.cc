#include "models/stories.h"

#include "models/shared/topic_model.h"

namespace groundswell::models {
namespace {

constexpr float kJoinCosine = 0.09F;
constexpr float kMergeCosine = 0.3F;
constexpr float kCandidateBias = 0.7F;

class Stories final : public TopicModel {
 public:
  Stories(const Method& method, const PoolOptions& pool, const ModelContext& context)
      : TopicModel(method, pool, context) {}

 private:
  // The nearest takes all.
  void Fit(PostFit& fit) const override {
    fit.weights = {1};
    std::fill_n(fit.credits[0].begin(), fit.words.size, 1.0F);
  }
};

}  // namespace

Result<std::unique_ptr<Model>> CreateStories(const ModelOptions& options,
                                             const ModelContext& context) {
  const Method method{.name = "stories",
                      .shortlist = 3,
                      .join_cosine = kJoinCosine,
                      .merge_cosine = kMergeCosine,
                      .candidate_bias = kCandidateBias,
                      .counts_topics = false};
  return CreateTopicModel<Stories>(method, options, context);
}

}  // namespace groundswell::models
