#pragma once
#include <string_view>

#include "models/model.h"
#include "models/shared/fit_kernels.h"
#include "models/shared/topic_pool.h"

namespace groundswell::models {

// What sets one model apart, besides its Fit.
struct Method {
  std::string_view name;
  std::size_t shortlist = 4;  // How many topics may share a post.
  float join_cosine = 0;      // A post that is no nearer than this to any topic founds one.
  float merge_cosine = 0;     // Topics that come this near are one.
  float candidate_bias = 1;   // Multiplies a candidate's cosine.
  bool counts_topics = true;  // If not, it keeps as many as fit, and names its candidates too.
  bool is_signed = false;     // Whether a word can count against a topic.
  double own_memory = 0;      // The part of the memory that the subclass keeps for itself.
  HalfLife half_life;
};

// Fails with kInvalidConfig if the options are out of range or do not fit in the memory.
Result<PoolOptions> PlanPool(const Method& method, const ModelOptions& options,
                             const text::Vocabulary& vocabulary);

// One post on its way through a model.
struct PostFit {
  Query words;
  Shortlist near;
  PerTopic weights{};         // How much of the post each of `near.topics` explains.
  PerTopicAndTerm credits{};  // What each of them learns of each word.

  [[nodiscard]] FitShape shape() const { return {near.size, words.size}; }
  [[nodiscard]] std::size_t Best() const;  // The index of the largest weight.
};

// The way through that all topic models share. A post is matched against the topics by TF-IDF
// cosine. If none is near, it founds or feeds a candidate; otherwise the subclass shares it out
// among the nearest few. So topics start from real posts, and a post's cost does not grow with K.
class TopicModel : public Model {
 public:
  void Learn(const Slice& slice, Outcome& outcome) final;
  void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) override;
  [[nodiscard]] std::vector<Topic> Topics(std::size_t limit) const override;
  [[nodiscard]] std::vector<TopicWeight> Infer(std::span<const TermId> terms) const final;
  void CitePosts(std::vector<PostSeq>& posts) const final;
  [[nodiscard]] std::vector<Gauge> Gauges() const override;
  [[nodiscard]] std::string Save() const final;
  Status Restore(std::string_view bytes) final;

 protected:
  TopicModel(const Method& method, const PoolOptions& pool, const ModelContext& context);

  // Given the words and at least one near topic, sets the weights and the credits.
  virtual void Fit(PostFit& fit) const = 0;

  // Learns from a post that has terms. Returns the slot that it is assigned to, or kNoSlot.
  virtual Slot LearnPost(const SlicePost& post, Outcome& outcome);

  virtual void SaveOwn(proto::TopicModel& /*saved*/) const {}
  [[nodiscard]] virtual bool RestoreOwn(const proto::TopicModel& /*saved*/) { return true; }

  // Fills in the words and the near topics.
  void Shortlist(std::span<const TermId> terms, PostFit& fit) const;

  [[nodiscard]] const text::Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] TopicPool& pool() { return pool_; }
  [[nodiscard]] const TopicPool& pool() const { return pool_; }
  [[nodiscard]] const WordTopicTable& table() const { return pool_.table(); }
  [[nodiscard]] PostFit& scratch() { return fit_; }

 private:
  [[nodiscard]] float Freshness(Slot slot) const;
  Slot FeedCandidate(const SlicePost& post, Outcome& outcome);
  void Credit(PostFit& fit);

  Method method_;
  const text::Vocabulary& vocabulary_;
  TopicPool pool_;
  PostFit fit_;
};

// The factory of a subclass whose constructor is like TopicModel's.
template <typename Subclass>
Result<std::unique_ptr<Model>> CreateTopicModel(const Method& method, const ModelOptions& options,
                                                const ModelContext& context) {
  ASSIGN_OR_RETURN(const PoolOptions pool, PlanPool(method, options, context.vocabulary));
  return std::make_unique<Subclass>(method, pool, context);
}

}  // namespace groundswell::models
