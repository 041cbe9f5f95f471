#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.h"
#include "core/slice.h"
#include "core/time.h"
#include "core/topic.h"

namespace groundswell {

// Stored by number.
enum class AlertState : std::uint8_t { kFiring, kEscalated, kResolved, kRetracted };

constexpr bool IsEnding(AlertState state) { return state >= AlertState::kResolved; }

// Stored by number.
enum class Severity : std::uint8_t { kNormal, kMajor };

constexpr std::string_view Name(Severity severity) {
  return severity == Severity::kMajor ? "major" : "normal";
}

// The numbers behind an alert.
struct Evidence {
  Time started;                 // The onset: when its first post was written.
  double score = 0;             // Larger is more surprising.
  std::uint32_t authors = 0;    // Distinct authors since the onset.
  double expected_authors = 0;  // How many the baseline would have given in that span.
  bool coordinated = false;     // It looks like a copy-paste campaign.
  double copy_share = 0;        // Posts that nearly copy another without being a repost.
  double top_author_share = 0;  // Posts by its three busiest authors.
  double confidence = 0;        // The chance, from 0 to 1, that it is news.
  Severity severity = Severity::kNormal;

  friend bool operator==(const Evidence&, const Evidence&) = default;
};

// A breaking story at one moment. Each topic fires once, may escalate, and ends once.
struct Burst {
  TopicId topic;
  AlertState state = AlertState::kFiring;
  bool volume = false;  // It is about how many posts a watch matches, not about one story.
  std::vector<WeightedTerm> terms;  // Most telling first. For an escalation, what is new.
  Evidence evidence;
  std::vector<PostSeq> typical;   // Up to 5, the most typical first. No erased post.
  std::vector<PostSeq> earliest;  // Up to 3, oldest first. No erased post.
  std::vector<Clue> links;        // Up to 3, the most shared first.
  std::vector<PostSeq> linking;   // A post with each of those.
  std::vector<PostSeq> latest;  // Some of its latest posts, to tell whether another alert has them.

  friend bool operator==(const Burst&, const Burst&) = default;
};

}  // namespace groundswell
