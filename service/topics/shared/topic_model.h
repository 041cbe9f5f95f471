#pragma once
#include <memory>
#include <string_view>

#include "topics/model.h"
#include "topics/shared/plan.h"
#include "topics/shared/post_fit.h"
#include "topics/shared/topic_pool.h"

namespace groundswell::topics {

// The way through that all topic models share. A post is matched against the topics by TF-IDF
// cosine. If none is near, it founds or feeds a candidate; otherwise the subclass shares it out
// among the nearest few. So topics start from real posts, and a post's cost does not grow with K.
class TopicModel : public Model {
 public:
  TopicModel(const Method& method, const PoolOptions& pool, const ModelContext& context);

  void Learn(const Slice& slice, Outcome& outcome) final;
  void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) override;
  [[nodiscard]] std::vector<Topic> Topics(std::size_t limit) const final;
  [[nodiscard]] std::vector<TopicWeight> Infer(std::span<const TermId> terms) const final;
  void CitePosts(std::vector<PostSeq>& posts) const final;
  [[nodiscard]] std::vector<Gauge> Gauges() const override;
  [[nodiscard]] std::string Save() const final;
  Status Restore(std::string_view bytes) final;

 protected:
  // Given the words and at least one near topic, sets the weights and the credits.
  virtual void Fit(PostFit& fit) const = 0;

  // Adds a fitted post to the table. Returns its overlap with the best topic, as the table does.
  virtual float Teach(PostFit& fit);

  // Learns from one post of the slice. Returns the slot that it is assigned to, or kNoSlot.
  virtual Slot LearnPost(const SlicePost& post, Outcome& outcome);

  virtual void SaveOwn(proto::TopicModel& /*saved*/) const {}
  // False if it is damaged. The pool has been restored.
  [[nodiscard]] virtual bool RestoreOwn(const proto::TopicModel& /*saved*/) { return true; }

  [[nodiscard]] const text::Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] TopicPool& pool() { return pool_; }
  [[nodiscard]] const TopicPool& pool() const { return pool_; }
  [[nodiscard]] const WordTopicTable& table() const { return pool_.table(); }

 private:
  void Discount(Shortlist& near) const;
  [[nodiscard]] float Freshness(Slot slot) const;
  [[nodiscard]] bool FitNear(PostFit& fit) const;
  Slot FeedCandidate(const SlicePost& post, Outcome& outcome);
  Slot AssignToBest(const SlicePost& post, float overlap, Outcome& outcome);

  Method method_;
  const text::Vocabulary& vocabulary_;
  TopicPool pool_;

  // Of the slice and the post at hand.
  SliceWeights weights_;
  std::size_t first_term_ = 0;
  PostFit fit_;
};

template <typename Subclass>
Result<std::unique_ptr<Model>> CreateTopicModel(const Method& method, const ModelOptions& options,
                                                const ModelContext& context) {
  ASSIGN_OR_RETURN(const PoolOptions pool, PlanPool(method, options, context.vocabulary));
  return std::make_unique<Subclass>(method, pool, context);
}

}  // namespace groundswell::topics
