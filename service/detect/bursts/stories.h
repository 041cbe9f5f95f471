#pragma once
#include <span>

#include "detect/bursts/story.h"
#include "text/vocabulary.h"

// Which of the active stories, if any, a post or a cluster belongs to.
namespace groundswell::detect::bursts {

// The hot story that a post with these terms fits best, or null.
Story* StoryOfPost(std::span<Story> stories, std::span<const TermId> terms, PostIndex now);

struct Kinship {
  Story* story = nullptr;  // Null if the cluster is a story of its own.
  // If not, the cluster is only held back. It is judged again as it grows, so a second story that
  // happens to share a word with the first is late and not lost.
  bool certain = false;
};

Kinship StoryOfCluster(std::span<Story> stories, const Cluster& cluster, const Window& window,
                       const Baseline& baseline, const text::Vocabulary& vocabulary);

}  // namespace groundswell::detect::bursts
