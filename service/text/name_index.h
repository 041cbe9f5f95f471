#pragma once
#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "text/name.h"

namespace groundswell::text {

// Tells which of many names a passage may hold, at the cost of one look-up for each of its keys.
// Names are filed under numbers of the caller's, and several may share one.
class NameIndex {
 public:
  using Number = std::uint32_t;

  void Add(const Name& name, Number number) {
    for (const TermHash key : name.keys()) by_key_[key].push_back(number);
  }
  // Requires one that was added.
  void Remove(const Name& name, Number number) {
    for (const TermHash key : name.keys()) {
      const auto entry = by_key_.find(key);
      entry->second.erase(std::ranges::find(entry->second, number));
      if (entry->second.empty()) by_key_.erase(entry);
    }
  }

  // Adds their numbers to `numbers`, which ends up ascending and distinct.
  void FindCandidates(Passage& passage, std::vector<Number>& numbers) const {
    for (const TermHash key : by_key_.empty() ? std::span<const TermHash>() : passage.keys()) {
      if (const auto found = by_key_.find(key); found != by_key_.end())
        numbers.insert(numbers.end(), found->second.begin(), found->second.end());
    }
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  }

 private:
  absl::flat_hash_map<TermHash, absl::InlinedVector<Number, 2>> by_key_;
};

}  // namespace groundswell::text
