#pragma once
#include <utility>
#include <vector>

#include "core/burst.h"
#include "detect/portrait.h"
#include "detect/witnesses.h"

namespace groundswell::proto {
class Account;
}

namespace groundswell::detect {

// What an alert event says of its posts. It outlives the window.
struct Account {
  static constexpr std::size_t kTypical = 5;
  static constexpr std::size_t kEarliest = 3;

  std::vector<CoreClue> core;
  std::vector<Source> typical;  // All that it was made from, the most typical first.
  std::vector<Source> earliest;
  std::vector<std::pair<Clue, PostSeq>> links;  // The most shared first, each with a post.
  Evidence evidence;

  // Of the evidence it fills in what the posts tell: the onset, the authors and the copies.
  static Account Of(const Portrait& portrait, const Window& window);

  // With the posts of `witnesses` in place of its own, once those are erased.
  [[nodiscard]] Burst ToBurst(TopicId topic, AlertState state, const Witnesses& witnesses) const;
  void Erase(std::span<const Erasure> erasures);
  void ForgetTerms(std::span<const TermId> ascending);
  void CitePosts(std::vector<PostSeq>& posts) const;

  void Save(proto::Account& saved) const;
  // `term_ids` is above every term id.
  [[nodiscard]] bool Restore(const proto::Account& saved, std::size_t term_ids);
};

}  // namespace groundswell::detect
