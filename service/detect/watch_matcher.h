#pragma once
#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/rules.h"

namespace groundswell::detect {

// Finds the watches that a post matches, at the cost of one look-up a token however many there
// are. Words match whole and folded; a single word also matches as a hashtag or a mention.
class WatchMatcher {
 public:
  // A small number that stands for a filter. It is given out again after its Remove.
  using Slot = std::uint32_t;

  // Both cost in proportion to the one filter.
  Slot Add(const WatchFilter& wanted);
  void Remove(Slot slot);

  // Replaces `matches`, ascending.
  void Match(const Record& record, std::vector<Slot>& matches) const;

 private:
  using Phrase = std::vector<TermHash>;
  using OneOf = std::vector<Phrase>;
  struct Filter {
    std::vector<OneOf> required;
    OneOf forbidden;
    std::vector<std::string> languages;
  };

  static bool Passes(const Filter& filter, const Record& record);

  std::vector<Filter> filters_;
  std::vector<bool> word_decides_;  // The watch asks no more than one of its words, as most do.
  std::vector<Slot> free_;
  absl::flat_hash_map<TermHash, absl::InlinedVector<Slot, 2>> by_word_;
  std::vector<Slot> wordless_;  // Those that every post must be tried against.
};

}  // namespace groundswell::detect
