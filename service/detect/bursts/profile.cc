#include "detect/bursts/profile.h"

#include <algorithm>
#include <cmath>

#include "detect/bursts/columns.h"

namespace groundswell::detect::bursts {
namespace {

constexpr float kHalveAt = 1024;  // Posts. It lets a long story change its words.
constexpr std::size_t kLargestCore = 32;
constexpr double kCoreShare = 0.1;
constexpr double kCoreLift = 2;
// A story's words are not independent, so a missing one says less than naive Bayes would have it.
constexpr double kAbsenceWeight = 0.75;
// A term's uses in the story are set against its usual uses in this many posts of the feed,
// or in this many times the story's own span if that is less.
constexpr double kRivalPosts = 4000;
constexpr double kRivalSpans = 10;
// Odds against the chatter are not enough: other stories use "fire" and "report" too.
constexpr double kLeastMark = 0.25;

}  // namespace

std::vector<std::pair<float, TermId>> Profile::Ranked(float least) const {
  std::vector<std::pair<float, TermId>> ranked;
  for (const auto& [term, count] : counts_) {
    if (count >= least) ranked.emplace_back(count, term);
  }
  std::ranges::sort(ranked, std::greater{});
  return ranked;
}

void Profile::Add(std::span<const TermId> terms) {
  if (counts_.size() + terms.size() > cap_) {
    const auto ranked = Ranked(0);
    for (std::size_t i = cap_ / 2; i < ranked.size(); ++i) counts_.erase(ranked[i].second);
  }
  for (const TermId term : terms.first(std::min(terms.size(), cap_ / 2))) {
    if (term != kForgottenTerm) counts_[term] += 1;
  }
  if (++posts_ < kHalveAt) return;
  posts_ /= 2;
  for (auto& [term, count] : counts_) count /= 2;
}

// Naive Bayes, with s the share of the story's posts that hold a term and u its usual share:
//
//   log odds = ln(pace) + sum over core terms present of ln(s / u) + sum over the rest of ln(1 - s)
void Profile::Focus(double posts, double pace, const Baseline& baseline) {
  core_.clear();
  odds_ = std::log(pace);
  const double smoothed_posts = posts_ + 2;
  for (const auto& [count, term] : Ranked(std::max(2.0, kCoreShare * smoothed_posts))) {
    const double share = count / smoothed_posts;
    const Rate before = baseline.Before(term, {posts * count / posts_, 0});
    const double usual = (before.count + 1) / before.span;
    if (share * pace < kCoreLift * usual) continue;
    const double absence = kAbsenceWeight * std::log1p(-share);
    odds_ += absence;
    core_.push_back(
        {.term = term,
         .gain = std::log(share / usual) - absence,
         .mark = share * count /
                 (count + std::min(kRivalPosts, kRivalSpans * posts / pace) * before.Mean())});
    if (core_.size() == kLargestCore) break;
  }
  IndexCore();
}

void Profile::IndexCore() {
  in_core_.reset();
  for (const CoreTerm& core : core_) in_core_.set(core.term.value % in_core_.size());
}

void Profile::Forget(std::span<const TermId> ascending) {
  const auto gone = [ascending](TermId term) {
    return std::ranges::binary_search(ascending, term);
  };
  absl::erase_if(counts_, [&gone](const auto& entry) { return gone(entry.first); });
  std::erase_if(core_, [&gone](const CoreTerm& core) { return gone(core.term); });
}

double Profile::OddsByCore(std::span<const TermId> terms) const {
  double odds = odds_;
  double unmarked = 1;
  for (const TermId term : terms) {
    if (!in_core_[term.value % in_core_.size()]) continue;
    const auto core = std::ranges::find(core_, term, &CoreTerm::term);
    if (core == core_.end()) continue;
    odds += core->gain;
    unmarked *= 1 - core->mark;
  }
  return 1 - unmarked >= kLeastMark ? std::max(odds, 0.0) : 0;
}

Rate Profile::Uses(TermId term) const {
  const auto found = counts_.find(term);
  return {found == counts_.end() ? 0 : found->second, posts_};
}

void Profile::Save(proto::BurstProfile& saved) const {
  saved.set_posts(posts_);
  saved.set_odds(odds_);
  for (const auto& [count, term] : Ranked(0)) {
    saved.add_term(term.value);
    saved.add_count(count);
  }
  for (const CoreTerm& core : core_) {
    saved.add_core_term(core.term.value);
    saved.add_core_gain(core.gain);
    saved.add_core_mark(core.mark);
  }
}

bool Profile::Restore(const proto::BurstProfile& saved, std::size_t term_ids) {
  std::vector<TermId> terms;
  std::vector<TermId> core;
  if (!RestoreTerms(saved.term(), term_ids, terms) || !SameSize(terms, saved.count()) ||
      !RestoreTerms(saved.core_term(), term_ids, core) ||
      !SameSize(core, saved.core_gain(), saved.core_mark())) {
    return false;
  }
  posts_ = saved.posts();
  odds_ = saved.odds();
  for (int i = 0; i < saved.term_size(); ++i) counts_[terms[i]] = saved.count(i);
  for (int i = 0; i < saved.core_term_size(); ++i) {
    core_.push_back({core[i], saved.core_gain(i), saved.core_mark(i)});
  }
  IndexCore();
  return true;
}

}  // namespace groundswell::detect::bursts
