#pragma once
#include <bitset>
#include <span>
#include <vector>

#include "detect/baseline.h"
#include "detect/habits.h"
#include "text/vocabulary.h"

namespace groundswell::detect {

// A clue that several posts of a cluster share.
struct CoreClue {
  Clue clue;
  TermId term = Use::kNoTerm;  // Its commonest form there, if that can be shown.
  float share = 0;             // Of the voices.
  float usual = 0;             // Its share of other posts.
  float weight = 0;            // How much it says of the cluster.
  float evidence = 0;          // In nats, that it is shared by more than chance.
};

// What some posts have in common, and how independent of one another they are.
struct Portrait {
  static constexpr std::size_t kMostCore = 16;

  struct Member {
    PostIndex at = 0;
    float fit = 0;                // The share of the core's weight that it holds.
    float voice = 1;              // n copies are sqrt(n) voices.
    bool copy = false;            // An earlier member has its wording.
    std::bitset<kMostCore> core;  // The clues of it that it holds.
  };

  std::vector<CoreClue> core;          // The heaviest first.
  std::vector<CoreClue> ever_present;  // Those that most members have, as do most other posts.
  std::vector<Member> members;         // In the order given.
  std::size_t wordings = 0;
  std::size_t threads = 0;
  double voices = 0;
  double largest_thread = 0;  // Its share of the members.
  double copy_share = 0;      // Members that are no reposts, and share a wording or a template.
  double agreement = 0;       // The mean cosine between members of different wordings.
  double closest = 0;         // The largest of those.
  double closest_top_level = 0;
  bool coordinated = false;
  Traits traits;
};

// Requires from 1 to 32 posts of the window, the newest first.
Portrait MakePortrait(std::span<const PostIndex> posts, const Window& window,
                      const Baseline& baseline, const text::Vocabulary& vocabulary);

// The members that best tell an outsider what happened, the best first.
std::vector<PostIndex> TypicalPosts(const Portrait& portrait, const Window& window);

// Leaves out stragglers before the news, which share a word with it and no more. Oldest first.
std::vector<PostIndex> PostsSinceOnset(const Portrait& portrait);

}  // namespace groundswell::detect
