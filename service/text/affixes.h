#pragma once
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "text/tongues.h"

namespace groundswell::text {

inline constexpr char32_t kAfterLatin = 0x0250;  // Words that start below it need a tongue.

// What the words of one language carry besides their stems. All of it is folded.
struct Affixes {
  using Set = absl::flat_hash_set<std::string>;

  std::size_t shortest_stem = 3;  // In characters.
  std::size_t shortest_before_vowel = 3;
  bool drops_vowel = false;      // A form may have no ending in place of its last vowel.
  std::size_t clue_letters = 7;  // So many of a stem tell its word, for the detector.
  std::vector<std::string> prefixes;
  // The end of a prefix that swallows the article, and the article.
  std::vector<std::pair<std::string, std::string>> articles;
  Set endings;        // These follow the word as a dictionary has it.
  Set vowel_endings;  // These take the place of its last vowel.
  Set loose_endings;  // These make other words of it, which still tell of the same thing.
  // What a word's end may turn into before an ending of the first kind, and of the second.
  std::vector<std::pair<std::string, std::string>> changes;
  std::vector<std::pair<std::string, std::string>> vowel_changes;
};

// Those that a folded word may have, by its script or else the tongue. None for most.
std::span<const Affixes> AffixesOf(std::string_view word, Tongue tongue);

}  // namespace groundswell::text
