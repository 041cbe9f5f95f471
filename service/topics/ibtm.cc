#include "topics/ibtm.h"

#include <algorithm>
#include <cmath>

#include "proto/models.pb.h"
#include "topics/post_store.h"
#include "topics/shared/topic_model.h"
#include "topics/shared/word_odds.h"

namespace groundswell::topics {
namespace {

// Only on arrival. In a revisit the cosine would count the post itself, and hold it where it is.
constexpr int kCosinePower = 2;
constexpr Reach kReach{.topics = kMaxShortlist, .least_ratio = 0.1F};
constexpr float kLeastWeight = 0.005F;  // Small weights are what lets a broad topic move.
constexpr std::size_t kMostStored = 32'768;

// Revisits for each post: a few, and a share of an allowance for all the posts in memory. While
// those are few, the topics are still taking shape and there is time to spare.
constexpr float kLeastRevisits = 6.0F;
constexpr float kMostRevisits = 100.0F;
constexpr float kAllowance = 150000.0F;

// A post's weights lie this far from its prior towards its biterms' responsibilities. All the way,
// they are too sharp for broad topics to trade posts.
constexpr float kBitermPart = 0.5F;

class Ibtm final : public TopicModel {
 public:
  Ibtm(const Method& method, const PoolOptions& pool, const ModelContext& context)
      : TopicModel(method, pool, context),
        store_(std::min(pool.own_bytes / sizeof(StoredPost), kMostStored)) {}

  void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) override {
    TopicModel::ForgetTerms(terms, outcome);
    store_.ForgetTerms(terms);
  }

  [[nodiscard]] std::vector<Gauge> Gauges() const override {
    std::vector<Gauge> gauges = TopicModel::Gauges();
    gauges.push_back({"stored_posts", store_.size(), store_.capacity()});
    return gauges;
  }

 private:
  void Fit(PostFit& fit) const override { Share(fit, {}, kCosinePower); }

  // All of a post's words are counted by the same weights, so that they can be taken out again.
  void Share(PostFit& fit, const PerTopic& own, int cosine_power) const {
    odds_.Read(table(), fit, own);
    const PerTopic prior = odds_.Prior(fit, cosine_power);
    odds_.ShareBiterms(fit, prior);
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      fit.weights[k] = std::lerp(prior[k], fit.weights[k], kBitermPart);
    }
    float total = 0;
    for (float& weight : fit.weights) {
      if (weight < kLeastWeight) weight = 0;
      total += weight;
    }
    for (float& weight : fit.weights) weight /= std::max(total, kLeastWeight);
  }

  float Teach(PostFit& fit) override { return Recount(fit, {}, arriving_); }

  // A post that goes to a candidate is stored as not yet counted, and stays in the candidate.
  Slot LearnPost(const SlicePost& post, Outcome& outcome) override {
    if (post.terms.empty()) return kNoSlot;
    arriving_ = {.age = pool().fading().age()};
    arriving_.size = std::min(post.terms.size(), StoredPost::kTerms);
    std::copy_n(post.terms.begin(), arriving_.size, arriving_.terms.begin());
    const Slot slot = TopicModel::LearnPost(post, outcome);
    store_.Add(arriving_);

    const float revisits =
        std::min(kLeastRevisits + kAllowance / pool().fading().posts(), kMostRevisits);
    for (int draw = 0; draw < static_cast<int>(revisits) && table().HasRoom(); ++draw) {
      __builtin_prefetch(&store_.Pick(draw + 2).terms);
      table().PrefetchRows(store_.Pick(draw + 1).Terms());
      Revisit(store_.Pick(draw));
    }
    return slot;
  }

  void Revisit(StoredPost& post) {
    PostFit& fit = revisited_;
    table().Look(post.Terms(), fit.words);
    fit.near = table().Nearest(fit.words, kReach);
    if (fit.near.size == 0) return;
    const float left = pool().fading().LeftSince(post.age);
    PerTopic own{};
    for (std::size_t j = 0; j < kMaxShortlist; ++j) {
      const Slot slot = post.slots[j];
      if (!table().IsSeated(slot) || pool().book()[slot].founded > post.counted) continue;
      const auto* const match = std::ranges::find(fit.near.topics, slot, &Match::slot);
      if (match == fit.near.topics.end()) {
        Add(fit, slot, -post.weights[j] * left);
      } else {
        own[match - fit.near.topics.begin()] = post.weights[j] * left;
      }
    }
    Share(fit, own, 0);
    Recount(fit, own, post);
  }

  // Changes the post's counts in its near topics from `own` to its weights.
  float Recount(PostFit& fit, const PerTopic& own, StoredPost& post) {
    const float left = pool().fading().LeftSince(post.age);
    const std::size_t best = fit.Best();
    float overlap = 0;
    post.counted = pool().book().posts_seen();
    post.slots = {};
    post.weights = fit.weights;
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      if (fit.weights[k] > 0) post.slots[k] = fit.near.topics[k].slot;
      const float added = Add(fit, fit.near.topics[k].slot, fit.weights[k] * left - own[k]);
      if (k == best) overlap = added;
    }
    return overlap;
  }

  float Add(PostFit& fit, Slot slot, float amount) {
    if (amount == 0) return 0;
    std::fill_n(fit.credits[0].begin(), fit.words.size, amount);
    return pool().table().Add(fit.words, slot, amount, fit.credits[0]);
  }

  void SaveOwn(proto::TopicModel& saved) const override { store_.Save(*saved.mutable_store()); }

  bool RestoreOwn(const proto::TopicModel& saved) override {
    return saved.has_store() &&
           store_.Restore(saved.store(), table().slots(), vocabulary().capacity());
  }

  PostStore store_;
  StoredPost arriving_;
  PostFit revisited_;
  mutable WordOdds odds_;
};

}  // namespace

Result<std::unique_ptr<Model>> CreateIbtm(const ModelOptions& options,
                                          const ModelContext& context) {
  // Broad topics are near each other and far from any one post, so it rules out little.
  const Method method{.name = "ibtm",
                      .reach = kReach,
                      .least_cosine = 0,
                      .merge_cosine = 0.95F,
                      .diffuse_weight = 0.3F,
                      .own_memory = 0.2};
  return CreateTopicModel<Ibtm>(method, options, context);
}

}  // namespace groundswell::topics
