#pragma once
#include <array>
#include <cstdint>
#include <vector>

#include "core/token.h"

namespace groundswell::text {

// The words that show how a post is written, in some thirty languages. None names a subject.
class CueWords {
 public:
  CueWords();

  // The Style marks that a word gives. Most give none.
  [[nodiscard]] unsigned MarksOf(TermHash word) const {
    const Entry entry = entries_[places_[PlaceOf(word)]];
    return entry.word == word ? entry.marks : 0;
  }

 private:
  struct Entry {
    TermHash word;
    unsigned marks = 0;
  };

  [[nodiscard]] std::size_t PlaceOf(TermHash word) const { return word.value * factor_ >> 50U; }

  // A perfect hash, so that a look-up takes no branch.
  std::uint64_t factor_ = 1;
  std::array<std::uint16_t, 1 << 14> places_{};
  std::vector<Entry> entries_{Entry{}};  // The first is that of every free place.
};

}  // namespace groundswell::text
