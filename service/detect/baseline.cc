#include "detect/baseline.h"

#include <cmath>
#include <vector>

#include "core/keep_least.h"
#include "detect/columns.h"

namespace groundswell::detect {
namespace {

constexpr Duration kFadeEvery = std::chrono::hours(3);
constexpr PostIndex kFewestPostsPerFade = 512;
constexpr PostIndex kMostPostsPerFade = 1 << 20;  // A float could not count much further.
constexpr float kFade = 0.9715319F;               // 2^(-1/24)
constexpr Duration kLongestPause = std::chrono::days(22);

}  // namespace

void Baseline::SetCapacity(std::size_t cap, PostIndex newest) {
  cap_ = cap;
  if (rows_.size() <= cap_) return;
  KeepAtMost(cap_, newest);
  rows_.rehash(0);
}

void Baseline::Teach(PostIndex newest, std::span<const Use> uses) {
  CountPost(newest, uses.size());
  for (const Use& use : uses) Teach(use.clue, 1);
}

void Baseline::CountPost(PostIndex at, std::size_t uses) {
  posts_ += 1;
  per_post_ = static_cast<float>(1 / posts_);
  if (rows_.size() + uses > cap_) KeepAtMost(cap_ / 3 * 2, at);
}

void Baseline::Rest(Clue clue) {
  if (const auto found = rows_.find(clue); found != rows_.end())
    found->second.rest = std::min(found->second.run / 8, 4);
}

// The order is total, so that of the hash map does not show.
void Baseline::KeepAtMost(std::size_t rows, PostIndex newest) {
  struct Entry {
    float count;
    std::uint32_t age;
    Clue clue;
  };
  if (rows_.size() <= rows) return;
  std::vector<Entry> entries;
  entries.reserve(rows_.size());
  for (const auto& [clue, row] : rows_)
    entries.push_back({row.count, static_cast<std::uint32_t>(newest) - row.last, clue});
  // Those that were used last are spared, or a story's new words would be the first to go.
  KeepLeast(entries, entries.size() - rows / 2,
            [](const Entry& entry) { return std::pair(~entry.age, entry.clue); });
  KeepLeast(entries, rows_.size() - rows,
            [](const Entry& entry) { return std::tuple(entry.count, ~entry.age, entry.clue); });
  std::uint64_t sixteenths = 0;  // Whole numbers add up the same in any order.
  for (const Entry& entry : entries) {
    sixteenths += static_cast<std::uint64_t>(16 * entry.count);
    rows_.erase(entry.clue);
  }
  forgotten_ = static_cast<float>(sixteenths) / 32 / static_cast<float>(entries.size());
}

void Baseline::Age(Time now, PostIndex newest) {
  const PostIndex posts = newest - faded_at_;
  if (posts < kMostPostsPerFade && (now - faded_ < kFadeEvery || posts < kFewestPostsPerFade))
    return;
  faded_ = now;
  faded_at_ = newest;
  Fade(kFade);
}

void Baseline::Lapse(Duration silence) {
  if (silence <= kLongestPause) return;
  Fade(std::pow(kFade, ToSeconds(silence - kLongestPause) / ToSeconds(kFadeEvery)));
  for (auto& [clue, row] : rows_) row = {.count = row.count};
}

void Baseline::Fade(float kept) {
  posts_ *= kept;
  forgotten_ *= kept;
  for (auto& [clue, row] : rows_) row.count *= kept;
}

Rate Baseline::Before(Clue clue, Rate recent) const {
  const auto found = rows_.find(clue);
  const double count = found == rows_.end() ? 0 : found->second.count;
  return {std::max(count - recent.count, 0.0), std::max(posts_ - recent.span, 0.0)};
}

float Baseline::Heat(Clue clue) const {
  const auto found = rows_.find(clue);
  if (found == rows_.end()) return 0;
  const auto& sums = found->second.sums;
  return std::max(HeatOf(Lanes{0, sums[0], sums[1], sums[2]}), 0.F);
}

std::size_t Baseline::Run(Clue clue) const {
  const auto found = rows_.find(clue);
  return found == rows_.end() ? 0 : found->second.run;
}

PostIndex Baseline::Latest(Clue clue, const Window& window) const {
  const auto found = rows_.find(clue);
  if (found == rows_.end() || found->second.last == 0) return 0;
  const PostIndex at =
      window.newest() - (static_cast<std::uint32_t>(window.newest()) - found->second.last);
  return window.Holds(at) && window.Find(at, clue) != nullptr ? at : 0;
}

void Baseline::Save(proto::Baseline& saved) const {
  saved.set_posts(posts_);
  saved.set_forgotten(forgotten_);
  saved.set_faded(ToMillis(faded_));
  saved.set_faded_at(faded_at_);
  Reserve(rows_.size(), saved.mutable_clue(), saved.mutable_count(), saved.mutable_last(),
          saved.mutable_marks());
  Reserve(3 * rows_.size(), saved.mutable_sums());
  for (const auto& [clue, row] : InOrder(rows_)) {
    saved.add_clue(clue.value);
    saved.add_count(row.count);
    saved.add_last(row.last);
    saved.add_marks(Pack(row.author, row.repeats, row.run, row.rest));
    for (const float sum : row.sums) saved.add_sums(sum);
  }
}

bool Baseline::Restore(const proto::Baseline& saved) {
  if (!SameSize(saved.clue(), saved.count(), saved.last(), saved.marks()) ||
      saved.sums_size() != 3 * saved.clue_size() || !AllFinite(saved.count(), saved.sums())) {
    return false;
  }
  posts_ = saved.posts();
  forgotten_ = saved.forgotten();
  faded_ = FromMillis(saved.faded());
  faded_at_ = saved.faded_at();
  rows_.reserve(saved.clue_size());
  for (int i = 0; i < saved.clue_size(); ++i) {
    const auto [author, repeats, run, rest] = Unpack(saved.marks(i));
    rows_[{saved.clue(i)}] = {saved.count(i),
                              {saved.sums(3 * i), saved.sums(3 * i + 1), saved.sums(3 * i + 2)},
                              saved.last(i),
                              author,
                              repeats,
                              run,
                              rest};
  }
  return true;
}

}  // namespace groundswell::detect
