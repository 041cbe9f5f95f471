#pragma once
#include <cstdint>
#include <string>
#include <string_view>

#include "core/erasure.h"
#include "core/ids.h"
#include "core/rules.h"
#include "core/tally.h"

namespace groundswell::text {

// A text with each form that a muted term covers. A hashtag is its word already.
std::string FormsOf(const Mute& mute);

// Which words and authors are muted. Two mutes may name the same one.
class Mutes {
 public:
  void Add(const Mute& mute) { Change(mute, 1); }
  // Requires one that was added.
  void Remove(const Mute& mute) { Change(mute, -1); }

  [[nodiscard]] bool has_words() const { return !words_.empty(); }
  [[nodiscard]] bool empty() const { return words_.empty() && authors_.empty(); }

  [[nodiscard]] bool CoversWord(TermHash word) const { return words_.contains(word); }
  [[nodiscard]] bool CoversWordOf(std::string_view text) const;
  [[nodiscard]] bool has_authors() const { return !authors_.empty(); }
  // An author is named by id or by handle, in any case, with or without the '@'. `ties` are as in
  // Provenance, so that others' reposts of that author are covered too.
  [[nodiscard]] bool CoversAuthor(std::string_view author, std::string_view handle,
                                  std::string_view ties) const;

 private:
  void Change(const Mute& mute, int by);

  Tally<TermHash> words_;
  Tally<Mark> authors_;
};

}  // namespace groundswell::text
