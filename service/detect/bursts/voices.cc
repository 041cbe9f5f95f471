#include "detect/bursts/voices.h"

#include <algorithm>
#include <cmath>

namespace groundswell::detect::bursts {
namespace {

constexpr double kCopyOverlap = 0.7;
// Reposting takes one tap, so four reposts are one copy.
constexpr double kRepostSize = 0.25;
// In terms. People who shout the same two or three words have not copied each other.
constexpr std::size_t kShortestTemplate = 4;

// A crowd is an event in itself, whatever it says: from this size to twice that, the discount goes.
constexpr double kCrowd = 20;

std::uint64_t BitOf(TermId term) { return 1ULL << (term.value * 0x9E3779B1U >> 26); }

// Whether the terms that two posts share are most of the terms of each, on average (Dice).
bool IsNearCopy(std::span<const TermId> post, std::span<const TermId> other,
                std::uint64_t other_bits) {
  const double needed = kCopyOverlap * static_cast<double>(post.size() + other.size()) / 2;
  const auto may_share = [other_bits](TermId term) { return (BitOf(term) & other_bits) != 0; };
  const auto shares = [other](TermId term) { return std::ranges::count(other, term) > 0; };
  return std::ranges::count_if(post, may_share) >= needed &&
         std::ranges::count_if(post, shares) >= needed;
}

}  // namespace

Voices::Heard Voices::Add(const Source& source, std::span<const TermId> terms) {
  if (std::ranges::find(authors_, source.author) != authors_.end()) return Heard::kSameAuthor;
  authors_.push_back(source.author);
  const bool pastable = !source.repost && terms.size() >= kShortestTemplate;
  for (Chorus& chorus : choruses_) {
    if (!IsNearCopy(terms, chorus.terms, chorus.bits)) continue;
    weight_ -= std::sqrt(chorus.size);
    const double size = source.repost ? kRepostSize : 1;
    chorus.size += size;
    size_ += size;
    weight_ += std::sqrt(chorus.size);
    chorus.originals += pastable ? 1 : 0;
    return Heard::kCopy;
  }
  Chorus& chorus = choruses_.emplace_back(Chorus{.terms = terms, .originals = pastable ? 1U : 0U});
  for (const TermId term : terms) chorus.bits |= BitOf(term);
  weight_ += 1;
  size_ += 1;
  return Heard::kNewVoice;
}

double Voices::weight(double dispersion) const {
  return std::max(weight_, std::min(size_, 2 * (size_ - kCrowd * dispersion)));
}

std::uint32_t Voices::pasted() const {
  std::uint32_t posts = 0;
  for (const Chorus& chorus : choruses_) posts += chorus.originals > 1 ? chorus.originals : 0;
  return posts;
}

}  // namespace groundswell::detect::bursts
