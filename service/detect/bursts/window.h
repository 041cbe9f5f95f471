#pragma once
#include <chrono>
#include <cstdint>
#include <span>
#include <vector>

#include "core/slice.h"
#include "detect/bursts/key_filter.h"
#include "detect/bursts/source.h"
#include "text/vocabulary.h"

namespace groundswell::proto {
class BurstWindow;
}

namespace groundswell::detect::bursts {

// The latest posts, with each use of a term linked to the one before it. When it holds twice its
// reach, in posts or in terms, the older half goes.
class Window {
 public:
  static constexpr std::size_t kMaxTerms = 128;  // Of one post.
  static constexpr Duration kLongestReach = std::chrono::hours(6);

  struct Post {
    Source source;
    TopicId story = kNoTopic;  // The one that counts it.
    std::uint32_t first_term = 0;
    std::uint8_t term_count = 0;
    std::uint8_t written = 0;  // The terms after these are parts of its hashtags.
    bool erased = false;
  };

  explicit Window(std::size_t reach) : reach_(reach), keys_(2 * reach) {}

  // Adds a post at newest() + 1. `gaps` tells for each of `terms` how many positions ago it was
  // last used, or is 0.
  void Add(const Source& source, std::span<const TermId> terms, std::size_t written,
           std::span<const std::uint16_t> gaps);
  // Moves oldest() past the posts that are too old to belong to a burst at `now`.
  void Expire(Time now);

  void Erase(const Erasure& erasure);
  void ForgetEvicted(const text::Vocabulary& vocabulary);

  // These require a position from oldest() to newest().
  Post& At(PostIndex position) { return posts_[position - first_]; }
  [[nodiscard]] const Post& At(PostIndex position) const { return posts_[position - first_]; }
  [[nodiscard]] std::span<const TermId> Terms(PostIndex position) const {
    return std::span(terms_).subspan(At(position).first_term, At(position).term_count);
  }
  // Without the parts of hashtags and the forgotten terms.
  [[nodiscard]] std::vector<TermId> WrittenTerms(PostIndex position) const;
  // The use of `term` before the one at `position`. Below oldest() if none is in reach.
  [[nodiscard]] PostIndex Previous(TermId term, PostIndex position) const;

  [[nodiscard]] PostIndex oldest() const { return oldest_; }
  [[nodiscard]] PostIndex newest() const { return first_ + std::ssize(posts_) - 1; }
  [[nodiscard]] std::size_t size() const { return newest() + 1 - oldest_; }

  void Save(proto::BurstWindow& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstWindow& saved, std::size_t term_ids);

 private:
  void DropOlderHalf();

  std::size_t reach_;
  PostIndex first_ = 1;  // Of posts_[0].
  PostIndex oldest_ = 1;
  std::vector<Post> posts_;
  std::vector<TermId> terms_;
  std::vector<std::uint16_t> gaps_;
  KeyFilter keys_;
};

}  // namespace groundswell::detect::bursts
