#pragma once
#include <absl/container/flat_hash_map.h>

#include "core/ids.h"
#include "detect/parameters.h"

namespace groundswell::proto {
class Starters;
}

namespace groundswell::detect {

// The accounts that have started stories of late. A few that start one after another are no crowd.
class Starters {
 public:
  void Add(AuthorKey author, Time now) { entries_[author] = {StartsOf(author, now) + 1, now}; }
  [[nodiscard]] bool IsWorn(AuthorKey author, Time now) const {
    return StartsOf(author, now) >= kParameters.most_stories_started;
  }
  // Forgets those with the fewest starts, if there are more than `cap`.
  void Trim(std::size_t cap, Time now);
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  void Save(proto::Starters& saved) const;
  [[nodiscard]] bool Restore(const proto::Starters& saved);

 private:
  struct Entry {
    double starts = 0;
    Time at;
  };

  [[nodiscard]] double StartsOf(AuthorKey author, Time now) const;

  absl::flat_hash_map<AuthorKey, Entry> entries_;
};

}  // namespace groundswell::detect
