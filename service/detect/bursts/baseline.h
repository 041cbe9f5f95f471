#pragma once
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/prefetch.h"
#include "detect/bursts/source.h"
#include "detect/bursts/surprise.h"
#include "text/vocabulary.h"

namespace groundswell::proto {
class BurstBaseline;
}

namespace groundswell::detect::bursts {

// How often each term is usually used, and whether its latest uses came suspiciously fast.
// Counts halve in three days, or more slowly in a feed too thin to refill them.
class Baseline {
 public:
  static constexpr double kWarmPosts = 1000;

  struct Row {
    double count = 0;              // Zero when the term has none.
    std::uint32_t last = 0;        // The low bits of the position of its latest use.
    float heat = 0;                // See Use.
    std::uint32_t hour_count = 0;  // Uses since the last TakeHour.
    std::uint16_t author = 0;      // Bits of the author of its latest use.
    std::uint8_t rest = 0;         // Uses to go before it is examined again.
    bool tag = false;              // It was first seen as a hashtag.
  };
  struct HourCount {
    TermId term;
    std::uint32_t count = 0;
  };

  // Rows are indexed by term id if `cap` covers the vocabulary, which must outlive this object. If
  // not, they are hashed, and the rarest quarter goes when they are full, sparing the latest.
  Baseline(std::size_t cap, const text::Vocabulary& vocabulary)
      : vocabulary_(vocabulary), cap_(cap), dense_(vocabulary.capacity() <= cap) {}

  // Counts a post, and makes room for so many terms. A story's posts are left out of the total, or
  // a huge one would thin out the share of every other word.
  void AddPost(PostIndex newest, std::size_t terms, bool in_story);
  // Counts a post and its terms, and raises no suspicion.
  void Teach(PostIndex newest, std::span<const TermId> terms);

  void Prefetch(std::span<const TermId> terms) const {
    for (const TermId term : terms) {
      if (!dense_) {
        PrefetchKey(sparse_, term);
      } else if (term.value < rows_.size()) {
        __builtin_prefetch(&rows_[term.value]);
      }
    }
  }

  // The term's row, new if need be. It may move at the next call.
  Row& Touch(TermId term) {
    Row* row = Find(term);
    return row != nullptr ? *row : Insert(term, vocabulary_.Spelling(term).starts_with('#'));
  }

  // Counts a use `gap` posts after the last one.
  //
  // Heat is a cumulative sum test: each use adds 1, and each use that the baseline expected in the
  // gap takes kCooling away. It stays near 1 at the usual rate, and climbs at a few times that.
  void Use(TermId term, Row& row, std::uint32_t gap) {
    const auto expected = static_cast<float>(row.count * per_post_) * static_cast<float>(gap);
    row.heat = std::clamp(row.heat - kCooling * expected, 0.0F, kHottest) + 1;
    row.count += 1;
    if (row.hour_count++ == 0) hour_terms_.push_back(term);
  }

  // Feeds Dispersion with the gap before a use that is about to be counted.
  void NoteGap(const Row& row, std::uint32_t gap) {
    const double share = row.count * per_post_;
    // Gaps are whole numbers, so those of a common term cannot be quick. Nor may one burst make the
    // whole feed look bursty: the term must have been known before it, and only its start counts.
    const bool fit =
        share <= kQuickGap / 4 && row.count - row.heat >= kKnownCount && row.heat < kHottest / 2;
    quick_gaps_ += {fit && share * gap < kQuickGap ? 1.0 : 0.0, fit ? kQuickGap : 0.0};
  }

  // Grows with how much more often than by chance a known term's uses come in quick succession.
  // It is 1 in general chatter, and about 2 where a crowd reacts to each moment of one event.
  [[nodiscard]] double Dispersion() const;

  // Lets the counts fade if it is time to.
  void Age(Moment now);
  // Lets them fade for a span with no posts, as far as it is too long for a mere pause.
  void Lapse(Duration silence);
  // Requires that the vocabulary has just evicted them.
  void Forget(std::span<const TermId> evicted);

  // Up to `limit` terms that stood out since the last call, and their uses.
  std::vector<HourCount> TakeHour(std::size_t limit);

  [[nodiscard]] const Row* Find(TermId term) const {
    if (dense_) {
      return term.value < rows_.size() && rows_[term.value].count > 0 ? &rows_[term.value]
                                                                      : nullptr;
    }
    const auto found = sparse_.find(term);
    return found == sparse_.end() ? nullptr : &found->second;
  }
  Row* Find(TermId term) { return const_cast<Row*>(std::as_const(*this).Find(term)); }

  // 0 if there is none.
  [[nodiscard]] PostIndex LastUse(TermId term, PostIndex newest) const {
    const Row* row = Find(term);
    return row == nullptr ? 0 : newest - (static_cast<std::uint32_t>(newest) - row->last);
  }
  // The term's rate before a recent stretch in which it had the rate `recent`.
  [[nodiscard]] Rate Before(TermId term, Rate recent) const;
  [[nodiscard]] double Share(TermId term) const { return Before(term, {}).Mean(); }
  [[nodiscard]] double posts() const { return posts_; }
  // From 0 to 1. Below 1, so few posts have been seen that most words look new.
  [[nodiscard]] double Warmth() const { return std::min(1.0, posts_ / kWarmPosts); }
  [[nodiscard]] double hour_posts() const { return hour_posts_; }
  [[nodiscard]] std::size_t size() const { return dense_ ? rows_.size() : sparse_.size(); }

  void Save(proto::BurstBaseline& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstBaseline& saved, std::size_t term_ids);

 private:
  static constexpr float kCooling = 3.5;
  static constexpr float kHottest = 12;
  // By chance, about this share of a term's gaps are under this share of its mean gap.
  static constexpr double kQuickGap = 0.1;
  static constexpr double kKnownCount = 3;

  // Calls visit(term, row) for each row in use, in ascending order of term.
  template <typename Self, typename Visit>
  static void ForEach(Self& self, Visit visit);
  Row& Insert(TermId term, bool tag);
  void Fade(double kept);
  // Returns the uses that a term has lost by it, on average.
  double Drop(std::span<const TermId> terms);
  void EvictRarest(std::size_t room, std::uint32_t newest);

  const text::Vocabulary& vocabulary_;
  std::size_t cap_;
  bool dense_;
  std::vector<Row> rows_;
  absl::flat_hash_map<TermId, Row> sparse_;
  double posts_ = 0;
  double per_post_ = 0;  // 1 / posts_
  // The uses that a term may have lost when it left the vocabulary, and when it left these rows.
  double forgotten_ = 0;
  double evicted_ = 0;
  double hour_posts_ = 0;
  std::vector<TermId> hour_terms_;  // Those with an hour_count.
  Rate quick_gaps_;                 // Seen, against expected.
  Moment faded_;
};

}  // namespace groundswell::detect::bursts
