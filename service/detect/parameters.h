#pragma once
#include <algorithm>
#include <bit>
#include <cstddef>

#include "core/time.h"

namespace groundswell::detect {

// What is set by hand. All else that weighs a candidate is learned, and is in scorer.txt.
struct Parameters {
  // The evidence, in nats, at which a clue is examined. Beyond so many examinations a second it
  // rises by one for each so many more, which bounds the work in a fast feed.
  double gate = 3;
  double free_examinations = 6;
  double examinations_a_nat = 3;

  // A candidate has this many authors, in this many threads and wordings, and at most so many.
  std::size_t fewest_authors = 3;
  std::size_t fewest_threads = 2;
  std::size_t most_authors = 32;
  float least_fit = 0.6F;  // Against the best post's, for each of those authors in a calm feed.
  // Two posts are alike when the clues that they share are this surprising, in nats.
  double likeness = 3;
  // Two posts are copies when they share this part of the shorter one's words, or this many words.
  double copied_share = 0.7;
  int copied_words = 6;
  // Fewer authors than this can put it alike by chance.
  std::size_t fewest_in_campaign = 8;

  // A feed is calm with up to so many stirs a post, and restless from so many. A stir is a
  // candidate of this surprise whose posts no story has taken.
  struct Range {
    double calm;
    double restless;
  };
  Range stirs = {0.012, 0.032};
  double stir_surprise = 10;
  // A crowd is told whatever the scorer says: so many voices, who make a clue this many times as
  // common, with this surprise. In a calm feed that is beyond the log of the posts seen.
  Range crowd_voices = {6, 28};
  double crowd_rise = 10;
  Range crowd_surprise = {4, 80};
  double seconded = 1.4;    // Multiplies the surprise, if another clue has risen with it.
  double sudden_crowd = 4;  // With so many times that surprise, copies count as voices.
  std::size_t reposting_crowd = 100;
  double crowd_confidence = 0.2;  // The least. So many of those that the scorer doubts are news.
  // So is a new wave of what has been told: this many authors, this surprising after the lull.
  double wave_authors = 15;
  Range wave_surprise = {18, 100};
  Duration shortest_wave = std::chrono::minutes(2);

  // An account stops counting while it has started this many stories, which fade at this half-life.
  double most_stories_started = 3.5;
  Duration starts_half_life = std::chrono::minutes(20);

  // A candidate with this tie, from 0 to 1, to a running story of so many posts is a development of
  // it. A larger or quieter story needs more.
  double development_tie = 0.08;
  double tie_posts = 20;
  // A development takes no post with less than this share of its heaviest clue's weight, so one of
  // its lesser words, however rare, is not enough.
  float least_held = 0.6F;
  // A story that was told as normal is told again as major when it has this many times the authors,
  // and at least so many.
  double major_growth = 40;
  // A story resolves after a silence of so many of its own gaps, within these bounds.
  double silent_gaps = 20;
  Duration shortest_silence = std::chrono::minutes(15);
  Duration longest_silence = std::chrono::hours(6);
  // What was told is remembered for this long after its last post, so that it is not told again.
  Duration memory = std::chrono::hours(72);
};

inline constexpr Parameters kParameters;

// The cap of every table, from the memory budget. Each gets a fraction of it, at a cost for an
// entry that includes the slack of its container.
struct Limits {
  static constexpr std::size_t kMinBytes = 128 << 10;

  explicit constexpr Limits(std::size_t bytes)
      : window_bytes(bytes / 3),
        clues(std::bit_floor(bytes / 4 / 36) / 8 * 7),
        author_cells(std::bit_floor(std::min<std::size_t>(bytes / 128, 1 << 16))),
        developments(std::clamp<std::size_t>(bytes / 32'768, 4, 256)),
        witnesses(std::clamp<std::size_t>(bytes / 8192, 48, 512)),
        hour_clues(std::min<std::size_t>(bytes / 10 / (22 * 24 * 8), 1024)),
        verdicts(std::min<std::size_t>(bytes / 32 / 64, 32'768)) {}

  std::size_t window_bytes;  // How far back a story can have begun.
  std::size_t clues;         // Those with a baseline.
  std::size_t author_cells;
  std::size_t developments;  // Those that are remembered. Each open story has one at least.
  std::size_t witnesses;     // Authors that one story holds as its evidence.
  std::size_t hour_clues;    // Clues remembered of each past hour.
  std::size_t verdicts;      // Decisions kept for Explain.
};

}  // namespace groundswell::detect
