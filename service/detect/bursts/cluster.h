#pragma once
#include <vector>

#include "detect/bursts/baseline.h"
#include "detect/bursts/window.h"

namespace groundswell::detect::bursts {

// The recent posts around one suspicious term that no story explains, and how surprising they are.
struct Cluster {
  TermId suspect;
  PostIndex onset = 0;
  Rate uses;    // Of the suspect, since the onset.
  Rate before;  // Of the suspect, until the onset.
  double score = 0;
  double voices = 0;             // See Voices.
  std::vector<PostIndex> posts;  // Oldest first. One for each author, and none erased.
  // The posts with the suspect that stories have taken since the onset. They are no evidence of a
  // new story, but tell which old one this may be.
  std::vector<PostIndex> taken;
};

// The evidence, in nats, in so many posts with a term among the latest `span`.
double CountScore(double posts, double span, Rate before);

// Finds the onset that makes the latest uses of `suspect` most surprising, by their number alone.
// Fills in the fields up to `score`, which is 0 if there are too few.
Cluster FindOnset(TermId suspect, const Window& window, const Baseline& baseline);

// Reads the posts of a cluster that has an onset, and scores it again: lower for repeated authors
// and copies, higher for other terms that burst in the same posts.
void Weigh(Cluster& cluster, const Window& window, const Baseline& baseline);

}  // namespace groundswell::detect::bursts
