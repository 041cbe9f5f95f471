#include "topics/bbtm.h"

#include <algorithm>

#include "proto/models.pb.h"
#include "topics/pair_rates.h"
#include "topics/shared/topic_model.h"
#include "topics/shared/word_odds.h"

namespace groundswell::topics {
namespace {

constexpr float kLeastBurstiness = 0.01F;  // The paper's epsilon.
// A post is background unless the sum of eta^2 over its biterms passes this, and this for each.
constexpr float kLeastEvidence = 0.2F;
constexpr float kChanceEvidence = 0.005F;
constexpr float kTypicalTerms = 8;  // Turns a word's share of posts into one of words.
// Topics fade by this half-life, and what a pair has done "lately" twice as fast.
constexpr HalfLife kHalfLife{.time = std::chrono::minutes{10}, .max_posts = 50'000};
constexpr double kLatelyPace = 2;

class Bbtm final : public TopicModel {
 public:
  Bbtm(const Method& method, const PoolOptions& pool, const ModelContext& context)
      : TopicModel(method, pool, context), rates_(pool.own_bytes), background_(kMaxTerms) {}

  [[nodiscard]] std::vector<Gauge> Gauges() const override {
    std::vector<Gauge> gauges = TopicModel::Gauges();
    gauges.push_back({"word_pairs", rates_.size(), rates_.capacity()});
    return gauges;
  }

 private:
  // Calls visit(i, j, key) for each biterm, with i < j.
  void ForEachBiterm(std::span<const TermId> terms, auto visit) const {
    std::array<TermHash, kMaxTerms> hashes;
    for (std::size_t j = 0; j < std::min(terms.size(), kMaxTerms); ++j) {
      hashes[j] = vocabulary().HashOf(terms[j]);
      for (std::size_t i = j - std::min(j, kBitermWindow); i < j; ++i) {
        visit(i, j, PairRates::Key(hashes[i], hashes[j]));
      }
    }
  }

  Slot LearnPost(const SlicePost& post, Outcome& outcome) override {
    if (post.backfill) return kNoSlot;
    rates_.CountPost(pool().fading().age() * kLatelyPace);
    ForEachBiterm(post.terms, [this](auto, auto, std::uint64_t pair) { rates_.Prefetch(pair); });
    float evidence = -kLeastEvidence;
    ForEachBiterm(post.terms, [&](auto, auto, std::uint64_t pair) {
      rates_.Count(pair);
      const float eta = rates_.Burstiness(pair);
      evidence += eta * eta - kChanceEvidence;
    });
    return evidence > 0 ? TopicModel::LearnPost(post, outcome) : kNoSlot;
  }

  // A biterm comes from topic k with odds  eta * theta[k] * phi[k][i] * phi[k][j],  and from the
  // background with odds  (1 - eta) * phi0[i] * phi0[j].  The background is the feed's own words.
  void Fit(PostFit& fit) const override {
    const Query& words = fit.words;
    for (std::size_t i = 0; i < words.size; ++i) std::fill_n(background_[i].begin(), words.size, 0);
    ForEachBiterm(
        {words.terms.data(), words.size}, [&](std::size_t i, std::size_t j, std::uint64_t pair) {
          const float eta = std::max(rates_.Burstiness(pair), kLeastBurstiness);
          const float chance = words.share[i] * words.share[j] / (kTypicalTerms * kTypicalTerms);
          background_[i][j] = background_[j][i] = (1 - eta) / eta * chance;
        });
    odds_.Read(table(), fit);
    odds_.ShareBiterms(fit, odds_.Prior(fit), background_.data());
  }

  void SaveOwn(proto::TopicModel& saved) const override { rates_.Save(*saved.mutable_pairs()); }

  bool RestoreOwn(const proto::TopicModel& saved) override {
    return saved.has_pairs() && rates_.Restore(saved.pairs());
  }

  PairRates rates_;
  mutable std::vector<PerTerm> background_;
  mutable WordOdds odds_;
};

}  // namespace

Result<std::unique_ptr<Model>> CreateBbtm(const ModelOptions& options,
                                          const ModelContext& context) {
  const Method method{
      .name = "bbtm", .half_life = kHalfLife, .least_recent_posts = 2, .own_memory = 0.3};
  return CreateTopicModel<Bbtm>(method, options, context);
}

}  // namespace groundswell::topics
