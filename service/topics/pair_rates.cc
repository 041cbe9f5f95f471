#include "topics/pair_rates.h"

#include <algorithm>
#include <cmath>

#include "core/columns.h"
#include "proto/models.pb.h"

namespace groundswell::topics {
namespace {

constexpr float kUsualHalfLives = 10;  // The paper averages over the last 10 slices.
constexpr float kChanceCount = 1.5F;
constexpr double kRebaseAge = 40;  // Units stay well within the range of a float.
constexpr std::size_t kMostBuckets = 1U << 17;

std::uint32_t TagOf(std::uint64_t pair) { return static_cast<std::uint32_t>(pair) | 1U; }

}  // namespace

PairRates::PairRates(std::size_t bytes)
    : buckets_(std::clamp<std::size_t>(bytes / sizeof(Bucket), 1, kMostBuckets)) {}

// Term hashes are already well mixed, and a sum does not depend on their order.
std::uint64_t PairRates::Key(TermHash one, TermHash other) { return one.value + other.value; }

void PairRates::SetAge(double age) {
  age_ = age;
  const auto elapsed = static_cast<float>(age - origin_);
  unit_ = {std::exp2(elapsed), std::exp2(elapsed / kUsualHalfLives)};
}

void PairRates::SetRatio() {
  const double recent = recent_posts_ / unit_.recent;
  recent_per_past_ =
      static_cast<float>(recent / std::max(usual_posts_ / unit_.usual - recent, 1e-3));
}

void PairRates::CountPost(double age) {
  if (age != age_) SetAge(age);
  if (age - origin_ > kRebaseAge) {
    for (Bucket& bucket : buckets_) {
      for (Counts& counts : bucket.counts) {
        // What is left of an old count is dropped before it can become a denormal number.
        counts = {counts.recent < 1 ? 0 : counts.recent / unit_.recent,
                  counts.usual < 1e-6F ? 0 : counts.usual / unit_.usual};
      }
    }
    recent_posts_ /= unit_.recent;
    usual_posts_ /= unit_.usual;
    origin_ = age;
    SetAge(age);
  }
  recent_posts_ += unit_.recent;
  usual_posts_ += unit_.usual;
  SetRatio();
}

void PairRates::Count(std::uint64_t pair) {
  Bucket& bucket = buckets_[BucketOf(pair)];
  std::size_t way = std::ranges::find(bucket.tags, TagOf(pair)) - bucket.tags.begin();
  if (way == kWays) {
    way = std::ranges::min_element(bucket.counts, {}, &Counts::usual) - bucket.counts.begin();
    size_ += bucket.tags[way] == 0 ? 1 : 0;
    bucket.tags[way] = TagOf(pair);
    bucket.counts[way] = {};
  }
  bucket.counts[way].recent += unit_.recent;
  bucket.counts[way].usual += unit_.usual;
}

float PairRates::Burstiness(std::uint64_t pair) const {
  const Bucket& bucket = buckets_[BucketOf(pair)];
  const std::size_t way = std::ranges::find(bucket.tags, TagOf(pair)) - bucket.tags.begin();
  if (way == kWays || bucket.counts[way].recent <= unit_.recent) return 0;
  const float recent = bucket.counts[way].recent / unit_.recent;
  // The long memory less the short one is the past, without the burst itself.
  const float past = std::max(bucket.counts[way].usual / unit_.usual - recent, 0.0F);
  const float expected = past * recent_per_past_;
  return std::max(recent - expected - std::sqrt(expected) - kChanceCount, 0.0F) / recent;
}

void PairRates::Save(proto::PairRates& saved) const {
  saved.set_age(age_);
  saved.set_origin(origin_);
  saved.set_recent_posts(recent_posts_);
  saved.set_usual_posts(usual_posts_);
  saved.mutable_tag()->Reserve(static_cast<int>(capacity()));
  saved.mutable_recent()->Reserve(static_cast<int>(size_));
  saved.mutable_usual()->Reserve(static_cast<int>(size_));
  for (const Bucket& bucket : buckets_) {
    for (std::size_t way = 0; way < kWays; ++way) {
      saved.add_tag(bucket.tags[way]);
      if (bucket.tags[way] == 0) continue;
      saved.add_recent(bucket.counts[way].recent);
      saved.add_usual(bucket.counts[way].usual);
    }
  }
}

bool PairRates::Restore(const proto::PairRates& saved) {
  origin_ = saved.origin();
  SetAge(saved.age());
  if (!SameSize(saved.recent(), saved.usual()) || !AllFinite(saved.recent(), saved.usual()) ||
      std::ranges::count(saved.tag(), 0U) + saved.recent_size() != saved.tag_size() ||
      !std::isfinite(saved.recent_posts() + saved.usual_posts() + unit_.recent)) {
    return false;
  }
  if (static_cast<std::size_t>(saved.tag_size()) != capacity()) return true;
  recent_posts_ = saved.recent_posts();
  usual_posts_ = saved.usual_posts();
  SetRatio();
  for (int i = 0; i < saved.tag_size(); ++i) {
    if (saved.tag(i) == 0) continue;
    const auto next = static_cast<int>(size_++);
    buckets_[i / kWays].tags[i % kWays] = saved.tag(i);
    buckets_[i / kWays].counts[i % kWays] = {saved.recent(next), saved.usual(next)};
  }
  return true;
}

}  // namespace groundswell::topics
