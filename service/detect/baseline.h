#pragma once
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <limits>

#include "core/prefetch.h"
#include "detect/surprise.h"
#include "detect/window.h"

namespace groundswell::proto {
class Baseline;
}

namespace groundswell::detect {

// How common each clue is, and the cheap test that says when one deserves a closer look.
//
// That is a cumulative sum test for each of three rises: threefold, 12-fold and 64-fold. A use adds
// the log of the rise, and the gap before it takes off the extra uses that the rise would have put
// there. So each runs on the clue's own time scale, from a few posts to the whole window.
class Baseline {
 public:
  struct Reading {
    float heat;  // The evidence of a rise, in nats.
    bool due;    // It has grown enough since it was last examined.
  };

  explicit Baseline(std::size_t cap) : cap_(cap) {}
  void SetCapacity(std::size_t cap, PostIndex newest);

  // Counts a post and sets the `back` of its uses. It may make room by forgetting the rarest clues.
  // `most_before(use)` bounds the uses that a clue can have had before, if it was forgotten.
  template <typename Bound>
  void AddPost(PostIndex at, AuthorKey author, std::span<Use> uses, std::span<Reading> readings,
               const Bound& most_before) {
    CountPost(at, uses.size());
    // Found first and counted after, so that the cache misses of all the rows overlap.
    std::array<Row*, Window::kMostUses> rows;
    const std::size_t known = rows_.size();
    for (std::size_t i = 0; i < uses.size(); ++i) {
      const auto [found, is_new] = rows_.try_emplace(uses[i].clue);
      rows[i] = &found->second;
      if (is_new && forgotten_ > 0) rows[i]->count = std::min(forgotten_, most_before(uses[i]));
    }
    // A new row may have moved the others.
    for (std::size_t i = 0; rows_.size() != known && i < uses.size(); ++i)
      rows[i] = &rows_[uses[i].clue];
    const auto now = static_cast<std::uint32_t>(at);
    for (std::size_t i = 0; i < uses.size(); ++i) {
      uses[i].back = rows[i]->last == 0 ? 0 : now - rows[i]->last;
      readings[i] = Count(*rows[i], now, uses[i].back, static_cast<std::uint8_t>(author.value));
    }
  }
  // Counts a post that is no evidence of a rise.
  void Teach(PostIndex newest, std::span<const Use> uses);
  // A flood would make all other words look rarer than they are.
  void DiscountFlood() { posts_ = std::max(posts_ - 1, 1.0); }
  void Prefetch(Clue clue) const { PrefetchKey(rows_, clue); }
  // Counts uses that are no evidence of a rise.
  void Teach(Clue clue, float uses) { rows_[clue].count += uses; }
  // It is due again after a share of its run.
  void Rest(Clue clue);

  // Halves the counts in three days, or more slowly in a thin feed and sooner in a firehose.
  void Age(Time now, PostIndex newest);
  // After an outage of weeks, the old counts fade as if the feed had run.
  void Lapse(Duration silence);

  // Its uses among all posts, less the recent ones.
  [[nodiscard]] Rate Before(Clue clue, Rate recent) const;
  [[nodiscard]] float Heat(Clue clue) const;
  // Its uses since it began to rise, up to 255.
  [[nodiscard]] std::size_t Run(Clue clue) const;
  // The latest post in its chain, or 0.
  [[nodiscard]] PostIndex Latest(Clue clue, const Window& window) const;
  [[nodiscard]] bool has_forgotten() const { return forgotten_ > 0; }
  [[nodiscard]] double posts() const { return posts_; }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }

  void Save(proto::Baseline& saved) const;
  [[nodiscard]] bool Restore(const proto::Baseline& saved);

 private:
  // A clue's count and its three sums, which one instruction can work on without a branch.
  using Lanes [[gnu::vector_size(16)]] = float;

  static constexpr Lanes kExtraUses = {0, 2, 11, 63};  // Of each rise, for each usual one.
  static constexpr Lanes kLogRises = {1, 1.0986F, 2.4849F, 4.1589F};
  static constexpr float kHottest = 40;  // So that a long story cools soon after it ends.
  static constexpr float kPriorUses = 0.3F;

  struct Row {
    float count = 0;
    std::array<float, 3> sums{};
    std::uint32_t last = 0;    // The low bits of the index of its latest use, or 0.
    std::uint8_t author = 0;   // Bits of that use's.
    std::uint8_t repeats = 0;  // Uses by that author in a row.
    std::uint8_t run = 0;      // Uses since the first sum was last empty. It stops at 255.
    std::uint8_t rest = 0;     // Uses to pass over.
  };

  void CountPost(PostIndex at, std::size_t uses);
  Reading Count(Row& row, std::uint32_t at, std::uint32_t back, std::uint8_t author) const;
  static float HeatOf(Lanes lanes);
  void KeepAtMost(std::size_t rows, PostIndex newest);
  void Fade(float kept);

  std::size_t cap_;
  absl::flat_hash_map<Clue, Row> rows_;
  double posts_ = 0;
  float per_post_ = 0;
  float forgotten_ = 0;  // The mean count of the clues that were last forgotten.
  Time faded_;
  PostIndex faded_at_ = 0;
};

// In line, since it runs for each word of each post.
inline Baseline::Reading Baseline::Count(Row& row, std::uint32_t at, std::uint32_t back,
                                         std::uint8_t author) const {
  const float usual = (row.count + kPriorUses) * per_post_;
  const float expected = back == 0 ? kHottest : usual * static_cast<float>(back);

  // One account's flood adds no evidence, and does not fill the chain.
  const bool repeats = author == row.author && (expected < 1 || row.repeats == 2);
  row.repeats = repeats ? std::min(row.repeats + 1, 2) : 0;
  if (row.repeats == 2) return {};
  Lanes lanes = {row.count, row.sums[0], row.sums[1], row.sums[2]};
  lanes -= kExtraUses * expected;
  lanes = (lanes > 0 ? lanes : 0) + (repeats ? Lanes{1} : kLogRises);
  constexpr Lanes kMost = {std::numeric_limits<float>::max(), kHottest, kHottest, kHottest};
  lanes = lanes < kMost ? lanes : kMost;
  row.count = lanes[0];
  row.sums = {lanes[1], lanes[2], lanes[3]};
  const int runs_on = static_cast<int>(lanes[1] > kLogRises[1]) | static_cast<int>(repeats);
  row.run = std::min(runs_on * row.run + 1, 255);
  row.rest = std::max(runs_on * row.rest - 1, 0);
  row.last = at;
  row.author = author;
  return {HeatOf(lanes), row.rest == 0 && !repeats};
}

// A run's first use is no evidence.
inline float Baseline::HeatOf(Lanes lanes) {
  lanes -= kLogRises;
  return std::max(std::max(lanes[1], lanes[2]), lanes[3]);
}

}  // namespace groundswell::detect
