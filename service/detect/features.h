#pragma once
#include <array>
#include <string_view>

#include "core/burst.h"
#include "core/explanation.h"
#include "detect/cluster.h"
#include "detect/portrait.h"
#include "detect/stories.h"

namespace groundswell::detect {

// What the scorer knows of a candidate. None names a subject or a language, and shares of posts are
// taken as differences from the feed's own. features.cc says how each is measured.
//
// X(name, the kind of evidence that it is part of)
#define GROUNDSWELL_FEATURES(X)     \
  X(by_likeness, kRise)             \
  X(surprise, kRise)                \
  X(fresh_surprise, kRise)          \
  X(relative_surprise, kRise)       \
  X(relative_fresh_surprise, kRise) \
  X(surprise_per_author, kRise)     \
  X(times_usual, kRise)             \
  X(times_just_before, kRise)       \
  X(usual_uses, kRise)              \
  X(run, kRise)                     \
  X(span, kRise)                    \
  X(lull, kRise)                    \
  X(last_gap, kRise)                \
  X(share, kRise)                   \
  X(run_surprise, kRise)            \
  X(heat, kRise)                    \
  X(hottest, kRise)                 \
  X(core_heat, kRise)               \
  X(core_surprise, kRise)           \
  X(authors, kAuthors)              \
  X(author_activity, kAuthors)      \
  X(reporters, kAuthors)            \
  X(agreement, kAgreement)          \
  X(closest, kAgreement)            \
  X(core_size, kAgreement)          \
  X(second_evidence, kAgreement)    \
  X(second_share, kAgreement)       \
  X(core_evidence, kAgreement)      \
  X(core_weight, kAgreement)        \
  X(top_weight, kAgreement)         \
  X(top_level_fit, kAgreement)      \
  X(closest_top_level, kAgreement)  \
  X(picks, kAgreement)              \
  X(retold, kAgreement)             \
  X(best_retold, kAgreement)        \
  X(retold_heat, kAgreement)        \
  X(in_step, kAgreement)            \
  X(lead_capitalised, kWord)        \
  X(lead_kind, kWord)               \
  X(lead_is_name, kWord)            \
  X(names, kWord)                   \
  X(rarest, kNovelty)               \
  X(pair_before, kNovelty)          \
  X(triple_before, kNovelty)        \
  X(pair_surprise, kNovelty)        \
  X(same_pick, kCopies)             \
  X(wordings, kCopies)              \
  X(voices_per_author, kCopies)     \
  X(copy_share, kCopies)            \
  X(reposts, kCopies)               \
  X(threads, kThreads)              \
  X(largest_thread, kThreads)       \
  X(top_level, kThreads)            \
  X(top_level_posts, kThreads)      \
  X(answered, kThreads)             \
  X(replies, kThreads)              \
  X(same_link, kLinks)              \
  X(report_fit, kLinks)             \
  X(links, kLinks)                  \
  X(reports, kLinks)                \
  X(first_person, kStyle)           \
  X(questions, kStyle)              \
  X(exclamations, kStyle)           \
  X(numerals, kStyle)               \
  X(addressed, kStyle)              \
  X(quoted, kStyle)                 \
  X(tagged, kStyle)                 \
  X(reporting, kStyle)              \
  X(chatty, kStyle)                 \
  X(density, kStyle)                \
  X(own_reporting, kStyle)          \
  X(own_chatty, kStyle)             \
  X(own_density, kStyle)            \
  X(length, kStyle)                 \
  X(capitals, kStyle)               \
  X(tags, kStyle)                   \
  X(best_length, kStyle)            \
  X(best_is_report, kStyle)         \
  X(told_likeness, kTold)           \
  X(told_covered, kTold)            \
  X(told_taken, kTold)              \
  X(untaken_top_level, kTold)       \
  X(wave_likeness, kTold)           \
  X(wave_taken, kTold)              \
  X(hours_likeness, kTold)          \
  X(hours_taken, kTold)             \
  X(times_told, kTold)              \
  X(told_age, kTold)                \
  X(told_age_in_spans, kTold)       \
  X(told_size, kTold)               \
  X(told_confidence, kTold)         \
  X(told_recently, kTold)           \
  X(seconds, kFeed)                 \
  X(surge, kFeed)                   \
  X(pace, kFeed)                    \
  X(history, kFeed)                 \
  X(usual_surprise, kFeed)          \
  X(restlessness, kFeed)            \
  X(flurries, kFeed)                \
  X(feed_replies, kFeed)            \
  X(feed_links, kFeed)              \
  X(feed_length, kFeed)

struct Features {
#define GROUNDSWELL_MEMBER(name, ground) float name = 0;
  GROUNDSWELL_FEATURES(GROUNDSWELL_MEMBER)
#undef GROUNDSWELL_MEMBER
};

struct FeatureInfo {
  std::string_view name;
  Ground ground;
};

inline constexpr auto kFeatures = std::to_array<FeatureInfo>({
#define GROUNDSWELL_INFO(name, ground) {#name, Ground::ground},
    GROUNDSWELL_FEATURES(GROUNDSWELL_INFO)
#undef GROUNDSWELL_INFO
});

// In the order of kFeatures.
using FeatureValues = std::array<float, kFeatures.size()>;

// All that the detector knows of the feed.
struct Scene {
  const Window& window;
  const Baseline& baseline;
  const Habits& habits;
  const text::Vocabulary& vocabulary;
  Time now;
};

FeatureValues Measure(const Cluster& cluster, const Portrait& portrait, const Relation& relation,
                      const Scene& scene);

}  // namespace groundswell::detect
