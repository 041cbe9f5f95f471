#pragma once
#include <algorithm>
#include <array>
#include <cstdint>

#include "core/ids.h"

namespace groundswell::detect::bursts {

// Stops an account that writes a quarter or more of the latest posts. Its flood would thin out the
// share of every other word, and ordinary talk would look like a burst once it ended.
class FloodGate {
 public:
  static constexpr std::size_t kPosts = 32;

  // Call for every post, in order.
  bool Admits(AuthorKey author) {
    const auto bits = static_cast<std::uint32_t>(author.value);
    std::uint32_t posts = 0;
    for (const std::uint32_t other : authors_) posts += other == bits ? 1 : 0;
    authors_[next_++ % kPosts] = bits;
    return posts < kPosts / 4;
  }

  // Oldest first. Passing these to Admits restores it.
  [[nodiscard]] std::array<std::uint32_t, kPosts> Authors() const {
    auto authors = authors_;
    std::ranges::rotate(authors, authors.begin() + next_ % kPosts);
    return authors;
  }

 private:
  std::array<std::uint32_t, kPosts> authors_{};
  std::size_t next_ = 0;
};

}  // namespace groundswell::detect::bursts
