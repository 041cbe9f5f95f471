#pragma once
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bitset>
#include <span>
#include <vector>

#include "core/topic.h"
#include "detect/bursts/baseline.h"

namespace groundswell::proto {
class BurstProfile;
}

namespace groundswell::detect::bursts {

// The words of one story: counts of up to `cap` terms, of which the rarer half goes when it is
// full, and the core of terms that are both frequent in the story and bursting in the feed.
class Profile {
 public:
  struct CoreTerm {
    TermId term;
    double gain = 0;  // What it adds to the log odds that a post belongs to the story.
    double mark = 0;  // From 0 to 1: how surely it names this story and no other.
  };

  explicit Profile(std::size_t cap) : cap_(cap) {}

  void Add(std::span<const TermId> terms);
  // Chooses the core anew, for a story with so many `posts` that takes the share `pace` of the
  // feed.
  void Focus(double posts, double pace, const Baseline& baseline);
  void Forget(std::span<const TermId> ascending);

  // The log odds that a post with these terms belongs to the story, or 0 if it does not.
  [[nodiscard]] double Odds(std::span<const TermId> terms) const {
    for (const TermId term : terms) {
      if (in_core_[term.value % in_core_.size()]) return OddsByCore(terms);
    }
    return 0;
  }

  // Among the story's posts.
  [[nodiscard]] Rate Uses(TermId term) const;
  [[nodiscard]] bool InCore(TermId term) const {
    return std::ranges::find(core_, term, &CoreTerm::term) != core_.end();
  }
  [[nodiscard]] std::span<const CoreTerm> core() const { return core_; }

  void Save(proto::BurstProfile& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstProfile& saved, std::size_t term_ids);

 private:
  [[nodiscard]] double OddsByCore(std::span<const TermId> terms) const;
  // Commonest first.
  [[nodiscard]] std::vector<std::pair<float, TermId>> Ranked(float least) const;
  void IndexCore();

  std::size_t cap_;
  absl::flat_hash_map<TermId, float> counts_;
  float posts_ = 0;
  std::vector<CoreTerm> core_;
  double odds_ = 0;            // Of a post with no core term.
  std::bitset<2048> in_core_;  // By term id, to pass over most posts at once.
};

}  // namespace groundswell::detect::bursts
