#pragma once
#include <absl/container/flat_hash_map.h>

#include <vector>

#include "topics/shared/topic_pool.h"

namespace groundswell::topics {

// Watches how each topic's words change from one period to the next, and splits off what is new
// when they change abruptly. A period is a number of the topic's own posts.
class DriftWatch {
 public:
  // Call after a post has been assigned to a seated topic. Returns where the post is now.
  Slot Check(Slot slot, const SlicePost& post, TopicPool& pool, Outcome& outcome);
  void ForgetTerms(std::span<const TermId> terms);

  void Save(proto::TopicModel& saved) const;
  [[nodiscard]] bool Restore(const proto::TopicModel& saved);

 private:
  // A topic at the start of its present period.
  struct Period {
    std::uint64_t ends_at = 0;  // In the topic's posts.
    PostSeq first_post;
    Time start;
    double age = 0;  // Of the fading.
    float posts = 0;
    float unlisted = 0;  // No word but these had a larger count.
    std::vector<WeightedTerm> counts;
  };

  void Start(Slot slot, const SlicePost& post, const TopicPool& pool);
  // Leaves in `profile_` what the period added. Returns its drift from what was there before.
  float Drift(Slot slot, const Period& period, const TopicPool& pool);

  // At most twice the seats: then the ended are dropped.
  absl::flat_hash_map<TopicId, Period> periods_;
  TopWords profile_;  // Scratch.
};

}  // namespace groundswell::topics
