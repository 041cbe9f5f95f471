#pragma once
#include <absl/container/flat_hash_map.h>

namespace groundswell {

// A set that holds a key until it has been taken out as often as it was put in.
template <typename Key>
class Tally {
 public:
  void Add(Key key, int times) {
    const auto entry = counts_.try_emplace(key).first;
    entry->second += times;
    if (entry->second == 0) counts_.erase(entry);
  }

  [[nodiscard]] bool contains(Key key) const { return counts_.contains(key); }
  [[nodiscard]] bool empty() const { return counts_.empty(); }

 private:
  absl::flat_hash_map<Key, int> counts_;
};

}  // namespace groundswell
