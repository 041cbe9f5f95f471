#pragma once
#include <array>
#include <deque>

#include "core/burst.h"
#include "core/explanation.h"

namespace groundswell::proto {
class Verdicts;
}

namespace groundswell::detect {

// One decision about one clue.
struct Verdict {
  Clue clue;
  Rule rule = Rule::kBelowThreshold;
  Explanation::Counts counts;
  float score = 0;  // Both 0 if it was not scored.
  float threshold = 0;
  float confidence = 0;
  std::array<std::int8_t, kGroundNames.size()> tenths{};  // Of Grounds.
  TopicId topic = kNoTopic;

  [[nodiscard]] Explanation ToExplanation() const;
};

// The latest decisions, for Explain.
class Verdicts {
 public:
  void Add(const Verdict& verdict, std::size_t cap) {
    verdicts_.push_back(verdict);
    Trim(cap);
  }
  void Trim(std::size_t cap);

  // The most telling one from `from` to `to`: that which fired, or else the highest score.
  [[nodiscard]] const Verdict* Find(Clue clue, Time from, Time to) const;
  // Before this, decisions may have been forgotten.
  [[nodiscard]] Time complete_from() const { return complete_from_; }
  [[nodiscard]] std::size_t size() const { return verdicts_.size(); }

  void Save(proto::Verdicts& saved) const;
  [[nodiscard]] bool Restore(const proto::Verdicts& saved);

 private:
  std::deque<Verdict> verdicts_;
  Time complete_from_;
};

}  // namespace groundswell::detect
