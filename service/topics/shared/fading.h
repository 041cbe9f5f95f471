#pragma once
#include <cstddef>

#include "core/time.h"

namespace groundswell::proto {
class Fading;
}

namespace groundswell::topics {

// A half-life in event time, held between two counts of posts. So a thin feed keeps enough to
// learn from, a flood is still forgotten, and a gap of any length costs no more than its next post.
struct HalfLife {
  Duration time = std::chrono::minutes{30};
  double min_posts = 3'000;
  double max_posts = 1'000'000;
};

// Lazy decay. Instead of shrinking every count as time passes, each new post counts for more: a
// stored count divided by unit() is its present value. Owners of counts shrink them at Rebase.
class Fading {
 public:
  explicit Fading(const HalfLife& half_life) : half_life_(half_life) {}

  void Advance(Time time, std::size_t posts);

  [[nodiscard]] float unit() const { return unit_; }
  // Half-lives since the start.
  [[nodiscard]] double age() const { return age_; }
  // What is left of all posts so far.
  [[nodiscard]] float posts() const { return static_cast<float>(posts_); }
  // What is left now of a post that was counted at that age.
  [[nodiscard]] float LeftSince(double age) const;

  [[nodiscard]] bool NeedsRebase() const { return unit_ > kLargestUnit; }
  // Makes the unit 1. Returns what to multiply stored counts by.
  float Rebase();

  void Save(proto::Fading& saved) const;
  [[nodiscard]] bool Restore(const proto::Fading& saved);

 private:
  static constexpr float kLargestUnit = 16;

  HalfLife half_life_;
  double age_ = 0;
  double origin_ = 0;  // The age at which the unit was 1.
  double posts_ = 0;
  float unit_ = 1;
  Time time_;
};

}  // namespace groundswell::topics
