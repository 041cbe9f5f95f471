#pragma once
#include <cstdint>
#include <deque>

#include "detect/detector.h"

namespace groundswell::proto {
class BurstVerdicts;
}

namespace groundswell::detect::bursts {

// Stored by number.
enum class Rule : std::uint8_t {
  kFired,
  kPartOfStory,
  kNearStory,
  kPartOfVolume,
  kUsualRhythm,
  kTooManyStories,
  kBelowThreshold,
  kCopies,
  kTooFewAuthors,
  kWarmingUp,
  kUsualRate,
  kNotSeen,
  kNotSuspected,
  // It is a word of an alert, whatever set that off. These read as kFired, with the alert's counts.
  kWordOfStory,
  kWordOfEscalation,
  kWordOfVolume,
};

// Fills in the rule's name and its sentence.
Explanation Ruled(Rule rule, Explanation counts);

// The latest `cap` decisions about suspicious terms.
class Verdicts {
 public:
  explicit Verdicts(std::size_t cap) : cap_(cap) {}

  // Requires `counts.to` never to fall.
  void Add(TermHash term, Rule rule, const Explanation& counts);
  // Tells that nothing is known of the time before this one.
  void Begin(Time time) { complete_from_ = time; }

  // The most telling decision about the term from `from` to `to`: one that put it in an alert, or
  // else the latest.
  [[nodiscard]] std::optional<Explanation> Find(TermHash term, Time from, Time to) const;
  [[nodiscard]] Time complete_from() const { return complete_from_; }
  [[nodiscard]] std::size_t size() const { return verdicts_.size(); }

  void Save(proto::BurstVerdicts& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstVerdicts& saved);

 private:
  struct Verdict {
    TermHash term;
    Rule rule = Rule::kFired;
    Explanation counts;
  };

  std::size_t cap_;
  std::deque<Verdict> verdicts_;
  Time complete_from_;
};

}  // namespace groundswell::detect::bursts
