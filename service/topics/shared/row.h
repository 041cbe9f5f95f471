#pragma once
#include <array>
#include <cstddef>
#include <cstdint>

namespace groundswell::topics {

// Where a topic is stored. Unlike its id, a slot passes to another topic some time after it ends.
using Slot = std::uint16_t;

inline constexpr std::size_t kRowCells = 16;
inline constexpr Slot kNoSlot = 0;
inline constexpr Slot kFirstSlot = kRowCells;  // Lower ones mark empty cells.

// One word's counts in the topics that use it most. Each empty cell names a slot of its own, so
// that kernels can treat all cells alike without waiting on one address.
struct alignas(32) Row {
  std::array<float, kRowCells> counts{};
  std::array<Slot, kRowCells> slots{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
};

// What matching reads and writes for one slot.
struct Tally {
  float sum = 0;    // Scratch; zero between calls.
  float scale = 0;  // 1 / the topic's length; negative for a candidate; zero for no topic.
};

struct Match {
  Slot slot = kNoSlot;
  float cosine = 0;
};

inline constexpr std::size_t kMaxShortlist = 8;

// How far a shortlist goes.
struct Reach {
  std::size_t topics = kMaxShortlist;  // At least 1.
  float least_ratio = 0;               // Of a topic's cosine to that of the nearest.
};

// The topics nearest to a text.
struct Shortlist {
  std::size_t size = 0;
  std::array<Match, kMaxShortlist> topics;  // Seated ones, the nearest first.
  Match candidate;                          // The nearest that has no seat.
};

// Models read this many distinct terms of a post.
inline constexpr std::size_t kMaxTerms = 128;

// A number for each term of a post. Kernels may read and write past the post's last term.
struct alignas(64) PerTerm : std::array<float, kMaxTerms> {};

// A number for each shortlisted topic, and one for each of those and each term.
using PerTopic = std::array<float, kMaxShortlist>;
using PerTopicAndTerm = std::array<PerTerm, kMaxShortlist>;

}  // namespace groundswell::topics
