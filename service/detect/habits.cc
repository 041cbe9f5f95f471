#include "detect/habits.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "detect/columns.h"
#include "detect/parameters.h"

namespace groundswell::detect {
namespace {

constexpr float kTraitSamples = 1000;
constexpr PostIndex kSampleOneIn = 4;
constexpr double kQuickPosts = 48;
constexpr double kSlowPosts = 4000;
// A feed starts as if it had had so many posts without a stir.
constexpr double kCalmPosts = 1000;
constexpr double kFlurries = 500;

void Fade(Rate& rate, double kept) { rate = {rate.count * kept, rate.span * kept}; }

}  // namespace

Traits Traits::Of(const Window::Post& post) {
  Traits traits;
  for (unsigned bit = 0; bit < kReply; ++bit) traits.mean[bit] = post.style.marks >> bit & 1U;
  const float tokens = std::max<float>(post.style.tokens, 1);
  traits.mean[kReply] = post.reply ? 1 : 0;
  traits.mean[kRepost] = post.repost ? 1 : 0;
  traits.mean[kTokens] = std::min(tokens, 60.F);
  traits.mean[kCapitalised] = post.style.capitalised / tokens;
  traits.mean[kTags] = post.style.tags / tokens;
  traits.mean[kClues] = post.uses;
  traits.mean[kDensity] = post.uses / (std::min(tokens, 2.F * Window::kMostUses) + 3);
  return traits;
}

void Habits::SetCapacity(std::size_t author_cells) {
  if (author_cells == cells_.size()) return;
  cells_ = std::vector<Cell>(author_cells);
  in_cells_ = 0;
}

void Habits::AddPost(const Window::Post& post, PostIndex at) {
  if (sampled_ < kTraitSamples || at % kSampleOneIn == 0) {
    sampled_ = std::min(sampled_ + 1, kTraitSamples);
    traits_.MoveTowards(Traits::Of(post), 1 / sampled_);
  }
  Cell& cell = cells_[CellOf(post.source.author)];
  if (cell.posts == 255) cell = {127, static_cast<std::uint8_t>(cell.reports / 2)};
  ++cell.posts;
  cell.reports += !post.reply && !post.repost && post.style.Has(Style::kLink) ? 1 : 0;
  if (++in_cells_ < 2 * cells_.size()) return;
  in_cells_ /= 2;
  for (Cell& each : cells_) {
    each.posts /= 2;
    each.reports /= 2;
  }
}

void Habits::AddSlice(std::size_t posts, Duration elapsed) {
  const auto count = static_cast<double>(posts);
  // An outage says nothing of the pace.
  const Rate added{count, std::min(ToSeconds(elapsed), 60 + 200 / Pace())};
  const double kept = 1 / (1 + count / kSlowPosts);
  Fade(quick_, 1 / (1 + count / kQuickPosts));
  Fade(slow_, kept);
  flurries_ *= kept;
  stirs_ *= kept;
  quick_ += added;
  slow_ += added;
}

void Habits::AddFlurry(double surprise) {
  Fade(flurry_, 1 - 1 / kFlurries);
  flurry_ += {std::min(surprise, 3 * UsualSurprise()), 1};
  flurries_ += 1;
}

double Habits::Restlessness() const {
  const double rate = stirs_ / (slow_.count + kCalmPosts);
  const auto [calm, restless] = kParameters.stirs;
  return std::clamp((rate - calm) / (restless - calm), 0.0, 1.0);
}

Habits::Author Habits::Of(AuthorKey author) const {
  const Cell cell = cells_[CellOf(author)];
  return {cell.posts / (1 + static_cast<float>(in_cells_) / static_cast<float>(cells_.size())),
          cell.reports / (cell.posts + 1.F)};
}

void Habits::Save(proto::Habits& saved) const {
  saved.mutable_traits()->Add(traits_.mean.begin(), traits_.mean.end());
  saved.set_sampled(sampled_);
  saved.set_cells(reinterpret_cast<const char*>(cells_.data()), cells_.size() * sizeof(Cell));
  saved.set_in_cells(in_cells_);
  SaveRate(quick_, *saved.mutable_quick());
  SaveRate(slow_, *saved.mutable_slow());
  SaveRate(flurry_, *saved.mutable_flurry());
  saved.set_flurries(flurries_);
  saved.set_stirs(stirs_);
}

bool Habits::Restore(const proto::Habits& saved) {
  const std::size_t cells = saved.cells().size() / sizeof(Cell);
  if (!SameSize(saved.traits(), traits_.mean) || !std::has_single_bit(cells)) return false;
  std::ranges::copy(saved.traits(), traits_.mean.begin());
  sampled_ = saved.sampled();
  cells_.resize(cells);
  std::memcpy(cells_.data(), saved.cells().data(), cells * sizeof(Cell));
  in_cells_ = saved.in_cells();
  quick_ = RestoreRate(saved.quick());
  slow_ = RestoreRate(saved.slow());
  flurry_ = RestoreRate(saved.flurry());
  flurries_ = saved.flurries();
  stirs_ = saved.stirs();
  return true;
}

}  // namespace groundswell::detect
