#include "topics/btm.h"

#include "topics/shared/topic_model.h"
#include "topics/shared/word_odds.h"

namespace groundswell::topics {
namespace {

class Btm final : public TopicModel {
 public:
  using TopicModel::TopicModel;

 private:
  void Fit(PostFit& fit) const override {
    if (fit.near.size == 1) return fit.GiveAllTo(0);
    odds_.Read(table(), fit);
    odds_.ShareBiterms(fit, odds_.Prior(fit));
  }

  mutable WordOdds odds_;
};

}  // namespace

Result<std::unique_ptr<Model>> CreateBtm(const ModelOptions& options, const ModelContext& context) {
  return CreateTopicModel<Btm>({.name = "btm"}, options, context);
}

}  // namespace groundswell::topics
