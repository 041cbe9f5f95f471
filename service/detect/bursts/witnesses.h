#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "core/burst.h"
#include "detect/bursts/key_filter.h"
#include "detect/bursts/portrait.h"

namespace groundswell::proto {
class BurstWitnesses;
}

namespace groundswell::detect::bursts {

// The posts behind one alert, oldest first. When `cap` are held, the older half goes, but for the
// first few; only their numbers stay.
class Witnesses {
 public:
  static constexpr std::size_t kLatest = 32;  // An alert is described by this many.

  explicit Witnesses(std::size_t cap) : cap_(cap), keys_(cap) {}

  // False if the post adds no evidence: it is erased, or its author is among the latest.
  bool Add(PostIndex at, const Window& window);

  // Whether it held any such post.
  bool Erase(const Erasure& erasure);
  void Forget(std::span<const TermId> ascending);

  // Up to kLatest of the latest posts, oldest first.
  [[nodiscard]] std::vector<const Member*> Latest() const;
  // The latest posts, as far back as none has been dropped between them.
  [[nodiscard]] std::span<const Member> Unbroken() const;
  [[nodiscard]] bool TooFew() const;
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

  // Fills in all that the posts themselves tell: terms, examples, authors and signs of a campaign.
  void Describe(const Baseline& baseline, Burst& burst) const;

  void Save(proto::BurstWitnesses& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstWitnesses& saved, std::size_t term_ids);

 private:
  [[nodiscard]] std::vector<std::uint32_t> PostsByAuthor() const;
  void DropOlderHalf();

  std::size_t cap_;
  std::vector<Member> members_;
  std::uint32_t dropped_authors_ = 0;
  KeyFilter keys_;
};

}  // namespace groundswell::detect::bursts
