#pragma once
#include <cstdint>
#include <string>
#include <string_view>

#include <memory>
#include <vector>
#include "core/erasure.h"
#include "core/ids.h"
#include "core/rules.h"
#include "core/tally.h"
#include "text/name_index.h"

namespace groundswell::text {

// The spellings of a muted name that are one term each: itself if it is one word, and its hashtag
// and mention.
std::string TermsOf(const Mute& mute);

// Which words and authors are muted. Two mutes may name the same one.
class Mutes {
 public:
  void Add(const Mute& mute);
  // Requires one that was added.
  void Remove(const Mute& mute);

  [[nodiscard]] bool has_words() const { return !numbers_.empty(); }
  [[nodiscard]] bool empty() const { return !has_words() && !has_authors(); }

  // Where it holds muted names: ascending, and apart from each other.
  [[nodiscard]] std::vector<Mention> Find(Passage& passage) const;
  [[nodiscard]] bool CoversWordOf(std::string_view text) const;
  [[nodiscard]] bool has_authors() const { return !authors_.empty(); }
  // An author is named by id or by handle, in any case, with or without the '@'. `ties` are as in
  // Provenance, so that others' reposts of that author are covered too.
  [[nodiscard]] bool CoversAuthor(std::string_view author, std::string_view handle,
                                  std::string_view ties) const;

 private:
  struct Entry {
    std::shared_ptr<const Name> name;  // Null if its number is free.
    int mutes = 0;
  };

  void ChangeAuthor(std::string_view author, int by);

  absl::flat_hash_map<std::uint64_t, NameIndex::Number> numbers_;  // By the hash of the term.
  std::vector<Entry> entries_;
  NameIndex index_;
  Tally<Mark> authors_;
};

}  // namespace groundswell::text
