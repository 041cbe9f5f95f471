#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include "core/ids.h"

namespace groundswell::proto {
class PairRates;
}

namespace groundswell::topics {

// How often each pair of words has occurred lately, and usually. A pair is known by a hash of its
// words' hashes, so it outlasts their term ids. When its bucket is full, the rarest gives way.
class PairRates {
 public:
  explicit PairRates(std::size_t bytes);

  static std::uint64_t Key(TermHash one, TermHash other);

  // Call for every post of the feed. `age` counts half-lives of "lately", and never falls.
  void CountPost(double age);
  void Prefetch(std::uint64_t pair) const { __builtin_prefetch(&buckets_[BucketOf(pair)]); }
  void Count(std::uint64_t pair);

  // The part of the pair's recent count n that its usual rate, which predicts m, cannot explain:
  //
  //   eta = max(0, n - m - sqrt(m) - 1.5) / n
  //
  // The paper has (n - m) / n. The margin keeps out first sightings and the chance excess of
  // common pairs, which would be most of a stream.
  [[nodiscard]] float Burstiness(std::uint64_t pair) const;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return buckets_.size() * kWays; }

  void Save(proto::PairRates& saved) const;
  // False if it is damaged. Rates that were saved at another size are learned afresh.
  [[nodiscard]] bool Restore(const proto::PairRates& saved);

 private:
  static constexpr std::size_t kWays = 5;

  // In units that grow with time, as in Fading.
  struct Counts {
    float recent = 0;
    float usual = 0;
  };
  struct alignas(64) Bucket {
    std::array<std::uint32_t, kWays> tags{};  // Zero marks a free way.
    std::array<Counts, kWays> counts;
  };

  [[nodiscard]] std::size_t BucketOf(std::uint64_t pair) const {
    return (pair >> 32U) * buckets_.size() >> 32U;
  }
  void SetAge(double age);
  void SetRatio();

  std::vector<Bucket> buckets_;
  std::size_t size_ = 0;
  double age_ = 0;
  double origin_ = 0;  // The age at which the units were 1.
  Counts unit_{1, 1};
  double recent_posts_ = 0;
  double usual_posts_ = 0;
  float recent_per_past_ = 0;  // Of all posts.
};

}  // namespace groundswell::topics
