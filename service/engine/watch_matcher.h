#pragma once
#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/rules.h"

namespace groundswell::engine {

// Finds the watches that a post matches, at the cost of one look-up a token however many there
// are. Words match whole and folded; a single word also matches as a hashtag or a mention.
class WatchMatcher {
 public:
  WatchMatcher() = default;
  explicit WatchMatcher(std::span<const Watch> watches);

  // Replaces `matches` with indices into the watches, ascending.
  void Match(const Record& record, std::vector<std::uint32_t>& matches) const;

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
  absl::flat_hash_map<TermHash, absl::InlinedVector<std::uint32_t, 2>> by_word_;
  std::vector<std::uint32_t> wordless_;  // Those that every post must be tried against.
};

}  // namespace groundswell::engine
