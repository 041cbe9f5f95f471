#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/ids.h"
#include "core/time.h"

namespace groundswell {

// What decided a word's fate. Stored by number.
enum class Rule : std::uint8_t {
  kFired,
  kPartOfStory,
  kPartOfVolume,
  kUsualRhythm,
  kBelowThreshold,
  kCopies,
  kOneThread,
  kTooFewAuthors,
  kUsualRate,
  kNotSeen,
  kNotSuspected,
  kForgotten,
  kStopWord,
  kMuted,
};

inline constexpr auto kRuleNames = std::to_array<std::string_view>(
    {"fired", "part_of_story", "part_of_volume", "usual_rhythm", "below_threshold", "copies",
     "one_thread", "too_few_authors", "usual_rate", "not_seen", "not_suspected", "forgotten",
     "stop_word", "muted"});

constexpr std::string_view Name(Rule rule) { return kRuleNames[static_cast<std::size_t>(rule)]; }

// The kinds of evidence that the scorer weighs. Stored by number.
enum class Ground : std::uint8_t {
  kRise,
  kAuthors,
  kAgreement,
  kWord,
  kNovelty,
  kCopies,
  kThreads,
  kLinks,
  kStyle,
  kTold,
  kFeed,
};

inline constexpr auto kGroundNames =
    std::to_array<std::string_view>({"rise", "authors", "agreement", "names", "novelty", "copies",
                                     "threads", "links", "style", "told_before", "feed"});

// What each added to the log odds that a candidate is news.
using Grounds = std::array<float, kGroundNames.size()>;

// Why a word did or did not alert at one time. It has only the numbers that are known.
struct Explanation {
  struct Counts {
    Time from;
    Time to;
    std::uint32_t posts = 0;
    std::uint32_t authors = 0;  // Distinct.
    float baseline_share = 0;   // Of posts that usually hold the word.
    float expected_authors = 0;
  };
  struct Scored {
    double score = 0;
    double threshold = 0;
    double confidence = 0;
    Grounds grounds{};
  };

  Rule rule = Rule::kNotSeen;
  std::optional<Counts> counts;
  std::optional<Scored> scored;
  TopicId topic = kNoTopic;  // The story that it fired or was counted towards.
};

}  // namespace groundswell
