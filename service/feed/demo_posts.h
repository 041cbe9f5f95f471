#pragma once
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/time.h"

namespace groundswell::feed {

// An invented feed: the everyday talk of a town, in which a story breaks every minute or so.
// The same calls give the same posts.
class DemoPosts {
 public:
  static constexpr int kPostsPerSecond = 20;
  // Quiet time before `start`, so that there are topics and a baseline from the first moment.
  static constexpr Duration kLeadIn = std::chrono::minutes(15);

  // The first story breaks five seconds after `start`.
  explicit DemoPosts(Time start, std::uint64_t seed = 1);

  // The posts from the last call, or the start of the lead-in, up to `time`, as native JSON.
  std::vector<std::string> Until(Time time);

 private:
  std::string Chatter();
  std::string StoryPost(std::size_t story);
  // Replaces each "(a|b|c)" by one of its choices, and each "{place}" by `place`.
  std::string Expand(std::string_view pattern, std::string_view place);
  std::size_t Below(std::size_t count) { return random_() % count; }
  // Low numbers are the most likely, as with words.
  std::size_t Skewed(std::size_t count) { return Below(Below(count) + 1); }

  Time start_;
  Time next_;
  std::mt19937_64 random_;
};

}  // namespace groundswell::feed
