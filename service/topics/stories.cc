#include "topics/stories.h"

#include <algorithm>

#include "topics/shared/topic_model.h"
#include "topics/shared/word_odds.h"

namespace groundswell::topics {
namespace {

class Stories final : public TopicModel {
 public:
  using TopicModel::TopicModel;

 private:
  // One story takes all. Between stories that are about as near, the post's words vote.
  void Fit(PostFit& fit) const override {
    if (fit.near.size > 1) {
      odds_.Read(table(), fit);
      fit.weights = odds_.Prior(fit);
    }
    fit.GiveAllTo(fit.Best());
  }

  mutable WordOdds odds_;
};

}  // namespace

Result<std::unique_ptr<Model>> CreateStories(const ModelOptions& options,
                                             const ModelContext& context) {
  return CreateTopicModel<Stories>({.name = "stories", .counts_topics = false}, options, context);
}

}  // namespace groundswell::topics
