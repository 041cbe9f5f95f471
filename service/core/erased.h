#pragma once
#include <absl/container/btree_set.h>

#include "core/erasure.h"
#include "core/recent_keys.h"

namespace groundswell {

// The marks of the latest deletes, and of the latest takedowns that have not been ended.
class Erased {
 public:
  explicit Erased(std::size_t capacity) : marks_(capacity) {}

  void Add(Mark mark);
  void Remove(Mark mark);

  [[nodiscard]] bool Has(Mark mark) const {
    return marks_.Contains(mark) && !ended_.contains(mark);
  }
  [[nodiscard]] bool Covers(const Provenance& post) const;
  [[nodiscard]] bool Covers(const Record& record) const;
  [[nodiscard]] std::size_t size() const { return marks_.size(); }
  [[nodiscard]] std::size_t capacity() const { return marks_.capacity(); }

  // All that needs saving. To restore them, Add the first and Remove the second.
  [[nodiscard]] const KeyQueue& added() const { return marks_.queue(); }
  [[nodiscard]] const absl::btree_set<Mark>& removed() const { return ended_; }

 private:
  RecentKeys marks_;
  absl::btree_set<Mark> ended_;  // Some of those.
};

}  // namespace groundswell
