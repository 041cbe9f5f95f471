#pragma once
#include <cstdint>
#include <vector>

#include "core/ids.h"
#include "core/time.h"

namespace groundswell {

struct WeightedTerm {
  TermId term;
  float weight = 0;

  friend bool operator==(const WeightedTerm&, const WeightedTerm&) = default;
};

// A theme as a model reports it. The engine adds the label and the example text.
struct Topic {
  TopicId id;
  std::vector<WeightedTerm> terms;  // Most telling first. Never empty; weights add up to 1 or less.
  double share = 0;                 // Of recent posts, from 0 to 1.
  std::uint64_t posts = 0;          // Assigned since its birth, those of merged topics included.
  Time born;
  Time last_post;
  std::vector<PostSeq> examples;  // A few, the most typical first.

  friend bool operator==(const Topic&, const Topic&) = default;
};

struct TopicWeight {
  TopicId topic;
  double weight = 0;

  friend bool operator==(const TopicWeight&, const TopicWeight&) = default;
};

// A change in which topics exist.
struct Lineage {
  enum class Kind : std::uint8_t { kBorn, kSplit, kMerged, kEnded };

  Kind kind = Kind::kBorn;
  TopicId topic;
  TopicId other = kNoTopic;  // kSplit: the parent of the new `topic`. kMerged: its successor.

  friend bool operator==(const Lineage&, const Lineage&) = default;
};

}  // namespace groundswell
