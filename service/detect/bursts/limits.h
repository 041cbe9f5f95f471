#pragma once
#include <algorithm>
#include <cstddef>

namespace groundswell::detect::bursts {

// The cap of every table, from the memory budget. Each line gives its table a fraction of the
// budget at a cost per entry that includes the slack of its container.
struct Limits {
  static constexpr std::size_t kMinBytes = 128 << 10;
  static constexpr std::size_t kFixedBytes = 56 << 10;  // Mostly the hours of the rhythm.

  explicit constexpr Limits(std::size_t bytes)
      : window_posts(std::min<std::size_t>(bytes / 4 / 256, 4096)),
        terms((bytes - kFixedBytes) / 3 / 56),
        story_posts(std::clamp<std::size_t>(bytes / 8192, 48, 512)),
        story_terms(std::clamp<std::size_t>(bytes / 8192, 48, 256)),
        stories(std::min<std::size_t>(bytes / 4 / (story_posts * 160 + story_terms * 32), 128)),
        hour_terms(std::min<std::size_t>(bytes / 10 / (22 * 24 * 8), 1024)),
        verdicts(std::min<std::size_t>(bytes / 16 / 144, 16'384)) {}

  std::size_t window_posts;  // How far back a burst can have begun.
  std::size_t terms;         // Terms with a baseline.
  std::size_t story_posts;   // Posts that one story holds as its evidence.
  std::size_t story_terms;   // Terms that one story counts.
  std::size_t stories;       // Stories that are active at once.
  std::size_t hour_terms;    // Terms remembered of each past hour.
  std::size_t verdicts;      // Decisions kept for Explain.
};

}  // namespace groundswell::detect::bursts
