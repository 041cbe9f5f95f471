#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/rules.h"
#include "text/name_index.h"

namespace groundswell::detect {

// Finds the watches that a post matches, at the cost of about one look-up a token however many
// there are. Each entry of a watch is a text::Name.
class WatchMatcher {
 public:
  // A small number that stands for a filter. It is given out again after its Remove.
  using Slot = std::uint32_t;

  // Both cost in proportion to the one filter.
  Slot Add(const WatchFilter& wanted);
  void Remove(Slot slot);

  // Replaces `matches`, ascending.
  void Match(const Record& record, std::vector<Slot>& matches);

 private:
  using OneOf = std::vector<text::Name>;
  struct Filter {
    std::vector<OneOf> required;
    OneOf forbidden;
    std::vector<std::string> languages;
  };

  bool Passes(const Filter& filter, std::string_view lang);

  std::vector<Filter> filters_;
  std::vector<bool>
      key_decides_;  // The watch asks no more than one of its simple names, as most do.
  std::vector<Slot> free_;
  text::NameIndex index_;  // Of the first of the lists that each requires.
  text::Passage passage_;
  std::vector<Slot> wordless_;  // Those that every post must be tried against.
};

}  // namespace groundswell::detect
