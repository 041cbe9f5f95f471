#include "detect/bursts/window.h"

#include <algorithm>

#include "detect/bursts/columns.h"

namespace groundswell::detect::bursts {
namespace {

constexpr std::size_t kTermsPerPost = 12;  // On average, before long posts shorten the reach.

}  // namespace

void Window::Add(const Source& source, std::span<const TermId> terms, std::size_t written,
                 std::span<const std::uint16_t> gaps) {
  while (posts_.size() >= 2 * reach_ || terms_.size() + terms.size() > 2 * reach_ * kTermsPerPost) {
    DropOlderHalf();
  }
  posts_.push_back({.source = source,
                    .first_term = static_cast<std::uint32_t>(terms_.size()),
                    .term_count = static_cast<std::uint8_t>(terms.size()),
                    .written = static_cast<std::uint8_t>(written)});
  terms_.insert(terms_.end(), terms.begin(), terms.end());
  gaps_.insert(gaps_.end(), gaps.begin(), gaps.end());
  keys_.Add(source.key, source.author);
  oldest_ = std::max(oldest_, newest() + 1 - static_cast<PostIndex>(reach_));
}

void Window::Expire(Time now) {
  while (oldest_ <= newest() && now - At(oldest_).source.time > kLongestReach) ++oldest_;
}

void Window::DropOlderHalf() {
  const std::ptrdiff_t posts = std::ssize(posts_) / 2;
  const std::uint32_t terms = posts_[posts].first_term;
  posts_.erase(posts_.begin(), posts_.begin() + posts);
  terms_.erase(terms_.begin(), terms_.begin() + terms);
  gaps_.erase(gaps_.begin(), gaps_.begin() + terms);
  first_ += posts;
  oldest_ = std::max(oldest_, first_);
  keys_.Clear();
  for (Post& post : posts_) {
    post.first_term -= terms;
    keys_.Add(post.source.key, post.source.author);
  }
}

void Window::Erase(const Erasure& erasure) {
  if (!keys_.MayHold(erasure)) return;
  for (Post& post : posts_) post.erased |= erasure.Covers(post.source.key, post.source.author);
}

void Window::ForgetEvicted(const text::Vocabulary& vocabulary) {
  for (TermId& term : terms_) {
    if (vocabulary.IsFree(term)) term = kForgottenTerm;
  }
}

PostIndex Window::Previous(TermId term, PostIndex position) const {
  const auto terms = Terms(position);
  const auto found = std::ranges::find(terms, term);
  if (found == terms.end()) return 0;
  const std::uint16_t gap = gaps_[At(position).first_term + (found - terms.begin())];
  return gap == 0 ? 0 : position - gap;
}

std::vector<TermId> Window::WrittenTerms(PostIndex position) const {
  const auto written = Terms(position).first(At(position).written);
  std::vector<TermId> terms(written.begin(), written.end());
  std::erase(terms, kForgottenTerm);
  return terms;
}

void Window::Save(proto::BurstWindow& saved) const {
  saved.set_first(first_);
  saved.set_oldest(oldest_);
  for (PostIndex at = first_; at <= newest(); ++at) {
    SavePost(At(at).source, Terms(at), *saved.mutable_sources());
    saved.add_story(At(at).story.value);
    saved.add_written(At(at).written);
    saved.add_erased(At(at).erased);
  }
  saved.mutable_gaps()->Add(gaps_.begin(), gaps_.end());
}

bool Window::Restore(const proto::BurstWindow& saved, std::size_t term_ids) {
  const auto posts = RestorePosts(saved.sources(), term_ids);
  if (!posts || !SameSize(*posts, saved.story(), saved.written(), saved.erased()) ||
      !SameSize(saved.gaps(), saved.sources().terms()) || saved.first() < 1) {
    return false;
  }
  first_ = oldest_ = saved.first();
  const std::vector<std::uint16_t> all_gaps(saved.gaps().begin(), saved.gaps().end());
  std::span gaps = all_gaps;
  for (int i = 0; i < saved.story_size(); ++i) {
    const auto& [source, terms] = (*posts)[i];
    if (terms.size() > kMaxTerms || saved.written(i) > terms.size()) return false;
    Add(source, terms, saved.written(i), gaps.first(terms.size()));
    gaps = gaps.subspan(terms.size());
    posts_.back().story = {saved.story(i)};
    posts_.back().erased = saved.erased(i);
  }
  oldest_ = std::max(oldest_, saved.oldest());
  return oldest_ <= newest() + 1;
}

}  // namespace groundswell::detect::bursts
