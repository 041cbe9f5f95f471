#include "models/btm.h"

#include "models/shared/topic_model.h"
#include "models/shared/word_odds.h"

namespace groundswell::models {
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

}  // namespace groundswell::models
