#pragma once
#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>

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
    float heat = 0;          // The evidence of a rise, in nats.
    std::uint32_t back = 0;  // As in Use.
    bool due = false;        // It has grown enough since it was last examined.
  };

  explicit Baseline(std::size_t cap) : cap_(cap) {}
  void SetCapacity(std::size_t cap, PostIndex newest);

  // Call it before the post's uses. It may make room by forgetting the rarest clues.
  void AddPost(PostIndex at, std::size_t uses);
  // A run of copies would make all other words look rarer than they are.
  void DiscountCopy() { posts_ -= 1; }
  void Prefetch(Clue clue) const { PrefetchKey(rows_, clue); }
  // `most_before()` bounds the uses that a clue can have had before, if it was forgotten.
  template <typename Bound>
  Reading AddUse(Clue clue, PostIndex at, AuthorKey author, const Bound& most_before) {
    const auto [found, is_new] = rows_.try_emplace(clue);
    if (is_new && forgotten_ > 0) found->second.count = std::min(forgotten_, most_before());
    return Count(found->second, static_cast<std::uint32_t>(at),
                 static_cast<std::uint8_t>(author.value));
  }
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
  struct Row {
    float count = 0;
    std::uint32_t last = 0;  // The low bits of the index of its latest use, or 0.
    std::array<float, 3> sums{};
    std::uint8_t author = 0;   // Bits of that use's.
    std::uint8_t repeats = 0;  // Uses by that author in a row.
    std::uint8_t run = 0;      // Uses since the first sum was last empty. It stops at 255.
    std::uint8_t rest = 0;     // Uses to pass over.
  };

  Reading Count(Row& row, std::uint32_t at, std::uint8_t author) const;
  static float HeatOf(const Row& row);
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

}  // namespace groundswell::detect
