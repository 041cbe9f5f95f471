#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "core/slice.h"
#include "core/topic.h"
#include "text/vocabulary.h"
#include "topics/shared/fading.h"
#include "topics/shared/row_kernels.h"

namespace groundswell::proto {
class WordTopicTable;
}

namespace groundswell::topics {

// Distinct terms, looked up in a table. Valid until its next Sweep.
struct Query {
  std::size_t size = 0;
  std::array<TermId, kMaxTerms> terms;
  std::array<const Row*, kMaxTerms> rows;
  PerTerm idf{};
  PerTerm share{};  // Of the feed's posts.

  [[nodiscard]] Rows Span() const { return {rows.data(), size}; }
};

// The share and the idf of each term of each post of a slice, end to end.
struct SliceWeights {
  std::vector<float> share;
  std::vector<float> idf;
};

// A topic's top words, the largest count first.
struct TopWords {
  Query words;
  PerTerm counts{};
  float posts = 0;
};

// How often each topic uses each word, fading with time. A word keeps only its kRowCells largest
// counts, so nothing here costs more with more topics, and the table is its own inverted index.
// Counts go in and come out at their present value, in posts. They may be negative.
class WordTopicTable {
 public:
  struct Caps {
    std::size_t words = 0;  // Beyond this, the lightest quarter is forgotten.
    std::size_t slots = 0;  // Well above the open topics: closed slots wait for a Sweep.
  };

  static constexpr std::size_t kKeywords = 48;  // A topic can name about its top so many words.
  static constexpr std::size_t kBytesPerWord = sizeof(Row) + sizeof(TermId);
  static constexpr std::size_t kBytesPerSlot = 56;
  static constexpr std::size_t kBytesPerOpenSlot = 4 * kKeywords * sizeof(TermId);

  WordTopicTable(Caps caps, const text::Vocabulary& vocabulary, const Fading& fading);

  // Topics. A new one is a candidate, and has no words.
  Slot Open();
  void Seat(Slot slot);
  void Close(Slot slot);
  [[nodiscard]] float Posts(Slot slot) const { return columns_[slot].posts / fading_.unit(); }
  [[nodiscard]] float Words(Slot slot) const { return columns_[slot].words / fading_.unit(); }
  // Of its vector of count * idf.
  [[nodiscard]] float Length(Slot slot) const;

  // Posts.
  void PrefetchIndex(std::span<const TermId> terms) const;
  void PrefetchTopic(Slot slot) const { __builtin_prefetch(&columns_[slot]); }
  void PrefetchRows(std::span<const TermId> terms) const;  // Best some time after PrefetchIndex.
  void Look(std::span<const TermId> terms, Query& query) const;
  void Look(Query& query) const;  // Its own terms.
  // Weighing a whole slice at once is quicker. `first` counts the terms of the earlier posts.
  void Weigh(std::span<const SlicePost> posts, SliceWeights& weights) const;
  void Look(std::span<const TermId> terms, const SliceWeights& weights, std::size_t first,
            Query& query) const;
  // By the cosine of TF-IDF vectors. Each term counts once, unless `counts` is given.
  [[nodiscard]] Shortlist Nearest(const Query& query, Reach reach,
                                  const PerTerm* counts = nullptr) const;
  void Read(const Query& query, Slot slot, PerTerm& counts) const;
  // Counts `posts` more posts in a topic, and `amounts` of their words. No count falls below
  // zero unless `is_signed`. Returns the overlap of the words with the topic as it was: the sum,
  // over all of them but the one that adds most, of
  //
  //   idf * (its share of the topic's posts - its share of the feed's) ^ 2
  //
  // So it is about zero for a post that shares one word with the topic, or only the feed's words.
  float Add(Query& query, Slot slot, float posts, const PerTerm& amounts, bool is_signed = false);

  void Describe(Slot slot, TopWords& top) const;
  // As Describe, and brings its length up to date with the feed's idf.
  void Refresh(Slot slot, TopWords& top);
  // Its top words at the last Refresh, then those that have come up since. Some may be gone.
  [[nodiscard]] std::span<const TermId> Keywords(Slot slot) const {
    return columns_[slot].keywords;
  }
  [[nodiscard]] float Count(TermId term, Slot slot) const;
  [[nodiscard]] bool IsBlank(Slot slot) const;

  // Upkeep.
  [[nodiscard]] bool HasRoom() const;  // For a post and a few more topics. If not, Sweep.
  // Multiplies stored counts by `factor`, drops what has faded, and frees closed slots.
  void Sweep(float factor);
  void Forget(std::span<const TermId> terms);

  [[nodiscard]] std::size_t words() const { return rows_.size() - 1; }
  [[nodiscard]] const Caps& caps() const { return caps_; }
  [[nodiscard]] std::size_t slots() const { return tallies_.size(); }  // Above every slot.
  [[nodiscard]] bool IsOpen(std::size_t slot) const {
    return slot < slots() && tallies_[slot].scale != 0;
  }
  [[nodiscard]] bool IsSeated(Slot slot) const { return tallies_[slot].scale > 0; }

  void Save(proto::WordTopicTable& saved) const;
  [[nodiscard]] bool Restore(const proto::WordTopicTable& saved);

 private:
  struct Column {
    float posts = 0;
    float words = 0;
    float square = 0;  // Of its length.
    float floor = 0;   // A word becomes a keyword when its count rises past this.
    std::vector<TermId> keywords;
  };

  [[nodiscard]] const Row& RowOf(TermId term) const { return rows_[row_of_[term.value]]; }
  Row& EnsureRow(TermId term);
  void SetSquare(Slot slot, float square);
  void DropLightestWords();
  [[nodiscard]] bool RestoreTopics(const proto::WordTopicTable& saved);
  [[nodiscard]] bool RestoreWords(const proto::WordTopicTable& saved);

  Caps caps_;
  const text::Vocabulary& vocabulary_;
  const Fading& fading_;
  std::vector<std::uint32_t> row_of_;  // By term. Row 0 stays empty, for terms with none.
  std::vector<Row> rows_;              // Reserved in full, so that queries can point into it.
  std::vector<TermId> term_of_;        // By row.
  mutable std::vector<Tally> tallies_;
  mutable PerTerm weights_{};            // Scratch.
  std::array<TermId, kMaxTerms> risen_;  // Scratch.
  std::vector<Column> columns_;
  std::vector<Slot> free_;  // Descending, so that the lowest is taken first.
};

}  // namespace groundswell::topics
