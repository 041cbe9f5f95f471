#pragma once
#include <absl/container/btree_set.h>

#include "core/erasure.h"
#include "core/recent_keys.h"

namespace groundswell {

// The marks of the latest deletes, and of the latest takedowns that have not been ended. Each kind
// has `capacity` to itself, so that a feed's steady deletes never push a takedown out.
class Erased {
 public:
  explicit Erased(std::size_t capacity) : posts_(capacity), authors_(capacity) {}

  void Add(Erasure::Of kind, Mark mark);
  void Remove(Mark mark);

  [[nodiscard]] bool Has(Mark mark) const {
    return (posts_.Contains(mark) || authors_.Contains(mark)) && !ended_.contains(mark);
  }
  [[nodiscard]] bool Covers(const Provenance& post) const;
  [[nodiscard]] bool Covers(const Record& record) const;
  [[nodiscard]] bool empty() const { return posts_.size() + authors_.size() == 0; }

  // All that needs saving. To restore them, Add the first two and Remove the third.
  [[nodiscard]] const RecentKeys& posts() const { return posts_; }
  [[nodiscard]] const RecentKeys& authors() const { return authors_; }
  [[nodiscard]] const absl::btree_set<Mark>& removed() const { return ended_; }

 private:
  RecentKeys posts_;  // And the takedowns of format 1, which did not tell the kinds apart.
  RecentKeys authors_;
  absl::btree_set<Mark> ended_;  // Some of those.
};

}  // namespace groundswell
