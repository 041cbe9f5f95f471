#include "detect/bursts/baseline.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/keep_least.h"
#include "detect/bursts/columns.h"

namespace groundswell::detect::bursts {
namespace {

constexpr Duration kFadeEvery = std::chrono::hours(3);
constexpr PostIndex kFewestPostsPerFade = 512;
constexpr double kFade = 0.9715319;   // 2^(-1/24)
constexpr double kLeastCount = 1e-3;  // Fading stops here, so that a row in use never counts 0.
// After an outage of up to this, the old counts are still a better guide than none.
constexpr Duration kLongestPause = std::chrono::days(22);
// In expected quick gaps: the weight of the prior that there is no dispersion, and the memory.
constexpr double kPriorGaps = 100;
constexpr double kMostGaps = 4000;
// Calm chatter measures up to the first, since rare words' shares are underestimated.
constexpr double kCalm = 1.15;
constexpr double kSlope = 4.5;

}  // namespace

template <typename Self, typename Visit>
void Baseline::ForEach(Self& self, Visit visit) {
  for (std::uint32_t id = 0; id < self.rows_.size(); ++id) {
    if (self.rows_[id].count > 0) visit(TermId{id}, self.rows_[id]);
  }
  std::vector<TermId> terms;
  terms.reserve(self.sparse_.size());
  for (const auto& [term, row] : self.sparse_) terms.push_back(term);
  std::ranges::sort(terms);
  for (const TermId term : terms) visit(term, self.sparse_.at(term));
}

void Baseline::AddPost(PostIndex newest, std::size_t terms, bool in_story) {
  posts_ += in_story ? 0 : 1;
  hour_posts_ += 1;
  per_post_ = 1 / posts_;
  if (quick_gaps_.span > kMostGaps) quick_gaps_ = {quick_gaps_.count / 2, quick_gaps_.span / 2};
  if (!dense_ && sparse_.size() + terms > cap_) {
    EvictRarest(std::max(cap_ / 4, terms), static_cast<std::uint32_t>(newest));
  }
}

void Baseline::Teach(PostIndex newest, std::span<const TermId> terms) {
  AddPost(newest, terms.size(), /*in_story=*/false);
  hour_posts_ -= 1;
  for (const TermId term : terms) Touch(term).count += 1;
}

Baseline::Row& Baseline::Insert(TermId term, bool tag) {
  if (dense_ && term.value >= rows_.size()) rows_.resize(term.value + 1);
  return (dense_ ? rows_[term.value] : sparse_[term]) = {.tag = tag};
}

double Baseline::Dispersion() const {
  const double ratio = (quick_gaps_.count + kPriorGaps) / (quick_gaps_.span + kPriorGaps);
  return 1 + kSlope * std::max(0.0, ratio - kCalm);
}

// Each order below is total, so the order of the hash map does not show.
void Baseline::EvictRarest(std::size_t room, std::uint32_t newest) {
  struct Candidate {
    float count;
    std::uint64_t recency;  // Of its last use, and then its term.
  };
  std::vector<Candidate> rows;
  rows.reserve(sparse_.size());
  for (const auto& [term, row] : sparse_) {
    rows.push_back(
        {static_cast<float>(row.count), std::uint64_t{~(newest - row.last)} << 32U | term.value});
  }

  // The half that was used last is spared, or a story's new words would be the first to go.
  const std::size_t excess = rows.size() - std::min(rows.size(), cap_ - room);
  KeepLeast(rows, std::max(excess, rows.size() / 2), &Candidate::recency);
  KeepLeast(rows, excess, [](Candidate row) { return std::pair(row.count, row.recency); });
  std::vector<TermId> rarest;
  rarest.reserve(rows.size());
  for (const Candidate& row : rows) rarest.push_back({static_cast<std::uint32_t>(row.recency)});
  evicted_ += Drop(rarest);
}

void Baseline::Forget(std::span<const TermId> evicted) {
  std::vector<TermId> held;
  for (const auto& [term, row] : sparse_) {
    if (vocabulary_.IsFree(term)) held.push_back(term);
  }
  forgotten_ += Drop(dense_ ? evicted : held);
}

double Baseline::Drop(std::span<const TermId> terms) {
  constexpr double kUnit = 1 << 20;  // Whole numbers add up the same in any order.
  Rate lost;
  for (const TermId term : terms) {
    Row* const row = Find(term);
    if (row == nullptr) continue;
    lost += {std::floor(std::exchange(*row, {}).count * kUnit), kUnit};
    if (!dense_) sparse_.erase(term);
  }
  std::erase_if(hour_terms_, [this](TermId term) { return Find(term) == nullptr; });
  // A word that comes back looks new. It is in a given round's losses about one time in four.
  return lost.Mean() / 4;
}

void Baseline::Age(Moment now) {
  if (now.time - faded_.time < kFadeEvery || now.at - faded_.at < kFewestPostsPerFade) return;
  faded_ = now;
  Fade(kFade);
}

void Baseline::Lapse(Duration silence) {
  if (silence <= kLongestPause || posts_ == 0) return;
  const double kept = std::pow(kFade, ToSeconds(silence - kLongestPause) / ToSeconds(kFadeEvery));
  Fade(kept);
  quick_gaps_ = {quick_gaps_.count * kept, quick_gaps_.span * kept};
  ForEach(*this, [](TermId, Row& row) { row.heat = 0; });
}

void Baseline::Fade(double kept) {
  posts_ = std::max(posts_ * kept, kLeastCount);
  forgotten_ *= kept;
  evicted_ *= kept;
  ForEach(*this, [kept](TermId, Row& row) { row.count = std::max(row.count * kept, kLeastCount); });
}

std::vector<Baseline::HourCount> Baseline::TakeHour(std::size_t limit) {
  std::vector<std::tuple<double, TermId, std::uint32_t>> ranked;
  for (const TermId term : hour_terms_) {
    const std::uint32_t uses = std::exchange(Find(term)->hour_count, 0);
    if (uses < 2) continue;
    // Bursts first, then common terms: in its first hours it cannot tell the two apart.
    const Rate before = Before(term, {static_cast<double>(uses), hour_posts_});
    const double expected = before.Mean() * hour_posts_;
    ranked.emplace_back(uses * std::log1p(uses / (expected + 1)), term, uses);
  }
  hour_terms_.clear();
  hour_posts_ = 0;
  const auto kept = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(limit, ranked.size()));
  std::ranges::partial_sort(ranked, kept, std::greater{});
  std::vector<HourCount> counts;
  for (const auto& [rank, term, uses] : std::span(ranked.begin(), kept)) {
    counts.push_back({term, uses});
  }
  return counts;
}

Rate Baseline::Before(TermId term, Rate recent) const {
  const Row* row = Find(term);
  const double count = row != nullptr ? row->count : 0;
  double lost = forgotten_;
  if (evicted_ > 0 && term != kForgottenTerm) {
    // It cannot have lost more uses than the whole feed has had, so a new word still looks new.
    lost += std::clamp(vocabulary_.Count(term) - count, 0.0, evicted_);
  }
  return {.count = std::max(0.0, count - recent.count) + lost,
          .span = std::max(0.0, posts_ - recent.span)};
}

void Baseline::Save(proto::BurstBaseline& saved) const {
  saved.set_posts(posts_);
  saved.set_forgotten(forgotten_);
  saved.set_evicted(evicted_);
  saved.set_hour_posts(hour_posts_);
  saved.set_faded(ToMillis(faded_.time));
  saved.set_faded_at(faded_.at);
  SaveRate(quick_gaps_, *saved.mutable_quick_gaps());
  const auto reserve = [rows = static_cast<int>(size())](auto*... columns) {
    (columns->Reserve(rows), ...);
  };
  reserve(saved.mutable_term(), saved.mutable_count(), saved.mutable_last(), saved.mutable_heat(),
          saved.mutable_hour_count(), saved.mutable_marks());
  ForEach(*this, [&saved](TermId term, const Row& row) {
    saved.add_term(term.value);
    saved.add_count(row.count);
    saved.add_last(row.last);
    saved.add_heat(row.heat);
    saved.add_hour_count(row.hour_count);
    saved.add_marks(std::uint32_t{row.author} << 16 | row.rest << 8 | (row.tag ? 1 : 0));
  });
}

bool Baseline::Restore(const proto::BurstBaseline& saved, std::size_t term_ids) {
  if (!SameSize(saved.term(), saved.count(), saved.last(), saved.heat(), saved.hour_count(),
                saved.marks())) {
    return false;
  }
  posts_ = saved.posts();
  forgotten_ = saved.forgotten();
  evicted_ = saved.evicted();
  hour_posts_ = saved.hour_posts();
  faded_ = {FromMillis(saved.faded()), saved.faded_at()};
  quick_gaps_ = RestoreRate(saved.quick_gaps());
  for (int i = 0; i < saved.term_size(); ++i) {
    const TermId term{saved.term(i)};
    if (term.value >= term_ids || !(saved.count(i) > 0)) return false;
    Row& row = Insert(term, (saved.marks(i) & 1) != 0);
    row.count = saved.count(i);
    row.last = saved.last(i);
    row.heat = saved.heat(i);
    row.hour_count = saved.hour_count(i);
    row.author = static_cast<std::uint16_t>(saved.marks(i) >> 16);
    row.rest = static_cast<std::uint8_t>(saved.marks(i) >> 8);
    if (row.hour_count > 0) hour_terms_.push_back(term);
  }
  return true;
}

}  // namespace groundswell::detect::bursts
