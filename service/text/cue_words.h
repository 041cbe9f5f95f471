#pragma once
#include <absl/container/flat_hash_map.h>

#include <bitset>
#include <cstdint>

#include "core/token.h"

namespace groundswell::text {

// The words that show how a post is written, in some thirty languages. None names a subject.
class CueWords {
 public:
  CueWords();

  // The Style marks that a word gives. Most give none.
  [[nodiscard]] unsigned MarksOf(TermHash word) const {
    if (!may_hold_[word.value % may_hold_.size()]) return 0;
    const auto found = marks_.find(word);
    return found == marks_.end() ? 0 : found->second;
  }

 private:
  std::bitset<1 << 15> may_hold_;  // Small enough to stay in the cache.
  absl::flat_hash_map<TermHash, std::uint16_t> marks_;
};

}  // namespace groundswell::text
