#pragma once
#include <absl/container/flat_hash_map.h>

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/prefetch.h"
#include "core/result.h"
#include "core/slice.h"
#include "core/tally.h"
#include "core/token.h"
#include "text/stemmer.h"
#include "text/tongues.h"

namespace groundswell::text {

// Gives terms dense ids, and knows how common each is and how it is usually spelled.
// Open and bounded: a new word always gets in, and Evict makes the room.
// The same calls give the same ids. Const calls but KeyOf may run in parallel; others may not.
class Vocabulary {
 public:
  static constexpr std::size_t kMinCapacity = 1024;

  // With a stemmer, the forms of a word are one term, shown in the commonest of them.
  explicit Vocabulary(std::size_t capacity, std::unique_ptr<Stemmer> stemmer = nullptr);

  // Counts one post, and appends its distinct terms to `terms` in order of first use, less the
  // stop words and excluded ones. Words that are new to a full vocabulary are passed over, so
  // call Evict first when room() is below the number of tokens. `lang` helps to tell the clues of
  // new words.
  void AddPost(std::string_view text, std::span<const Token> tokens, std::vector<TermId>& terms,
               std::string_view lang = {});
  // Of the post just added: a clue for each of its first few pairs of capitalised terms. A name
  // such as "World Service" can be new to a feed in which both its words are common.
  void AppendNames(std::string_view text, std::vector<Clue>& clues) const;

  // The table is far larger than the cache, so call this a few posts before AddPost.
  void Prefetch(std::span<const Token> tokens) const {
    for (const Token& token : tokens) PrefetchKey(ids_, token.hash);
  }

  void Prefetch(TermId term) const { __builtin_prefetch(&counts_[term.value]); }

  // Forgets the rarest quarter of the capacity, sparing the quarter that was used most recently.
  // Returns their ids in ascending order; new words will take them.
  std::vector<TermId> Evict();

  // AddPost leaves out the words of `text`, as it does the built-in stop words, until each call
  // has been undone by Readmit. Not saved.
  void Exclude(std::string_view text) { ChangeExclusions(text, 1); }
  void Readmit(std::string_view text) { ChangeExclusions(text, -1); }

  // Forgets how a term is spelled, until a post uses it again.
  void Unspell(TermId term);

  // The distinct words of a text that can be terms, less the built-in stop words, as by KeyOf.
  [[nodiscard]] std::vector<TermHash> KeysOf(std::string_view text) const;
  // The hash under which a token of `text` is a term: its own, or that of its stem.
  [[nodiscard]] TermHash KeyOf(const Token& token, std::string_view text) const {
    return stemmer_ && token.kind == TokenKind::kWord ? StemOf(token, text) : token.hash;
  }
  [[nodiscard]] bool stems() const { return stemmer_ != nullptr; }
  [[nodiscard]] std::optional<TermId> Find(TermHash hash) const;
  [[nodiscard]] bool IsFree(TermId id) const {
    return id.value >= counts_.size() || counts_[id.value].posts == 0;
  }
  [[nodiscard]] bool IsExcluded(TermId term) const { return counts_[term.value].excluded; }
  [[nodiscard]] TokenKind Kind(TermId term) const { return counts_[term.value].kind; }
  [[nodiscard]] TermHash HashOf(TermId term) const { return words_[term.value].hash; }
  [[nodiscard]] Clue ClueOf(TermId term) const { return counts_[term.value].clue; }
  // The commonest spelling of late. Empty after Unspell.
  [[nodiscard]] std::string_view Spelling(TermId term) const { return words_[term.value].spelling; }

  // Posts that held the term, and all posts. Both halve every kHalfLife posts.
  [[nodiscard]] float Count(TermId term) const { return counts_[term.value].posts; }
  [[nodiscard]] float Total() const { return total_; }
  [[nodiscard]] float Share(TermId term) const { return Count(term) / total_; }
  [[nodiscard]] float Idf(TermId term) const { return std::log((total_ + 1) / Count(term)); }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }  // Above every id.
  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] std::size_t room() const { return capacity_ - size(); }

  [[nodiscard]] std::string Save() const;
  // Requires a new vocabulary of at least the saved capacity.
  Status Restore(std::string_view bytes);

 private:
  static constexpr std::uint32_t kHalfLife = 1U << 20;

  // What every token touches, apart from the rest so that more of it stays in the cache.
  struct Counts {
    float posts = 0;              // Zero when the id is free.
    std::uint32_t last_post = 0;  // The low bits of `posts_seen_` at its latest use.
    TokenKind kind = TokenKind::kWord;
    bool excluded = false;
    std::uint8_t variant = 0;  // That of its spelling.
    std::uint8_t lead = 0;     // Votes for that, less those against.
    Clue clue;                 // Of its first spelling.
  };
  struct Word {
    TermHash hash;
    std::string spelling;
  };

  TermId Insert(TermHash key, TokenKind kind, std::string_view spelling, Tongue tongue);
  // Format 1 folded less.
  void Refold();
  TermHash StemOf(const Token& token, std::string_view text) const;
  [[nodiscard]] bool ShouldExclude(TermHash hash) const;
  void ChangeExclusions(std::string_view text, int by);
  void Fade();

  std::size_t capacity_;
  std::unique_ptr<Stemmer> stemmer_;
  mutable absl::flat_hash_map<TermHash, TermHash> stems_;  // A cache, emptied when it is full.
  absl::flat_hash_map<TermHash, TermId> ids_;
  std::vector<Counts> counts_;
  std::vector<Word> words_;
  std::vector<TermId> free_;  // Descending, so that the lowest is taken first.
  Tally<TermHash> excluded_;
  std::uint64_t posts_seen_ = 0;
  float total_ = 0;
  std::vector<std::pair<const Token*, TermId>> found_;  // During one AddPost.
};

}  // namespace groundswell::text
