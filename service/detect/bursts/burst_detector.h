#pragma once
#include <optional>
#include <vector>

#include "detect/bursts/flood_gate.h"
#include "detect/bursts/limits.h"
#include "detect/bursts/rhythm.h"
#include "detect/bursts/story.h"
#include "detect/bursts/verdicts.h"
#include "detect/bursts/volume.h"
#include "detect/detector.h"

namespace groundswell::detect::bursts {

// The `bursts` model; docs/detection.md describes the method. Terms raise the suspicion, a cluster
// of posts is the evidence, and a story owns the alert.
//
// burst_detector.cc learns, answers.cc answers questions, and state.cc creates, saves and restores.
class BurstDetector final : public Detector {
 public:
  BurstDetector(const DetectorOptions& options, const DetectorContext& context);

  void Learn(const Slice& slice, Outcome& outcome) override;
  void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) override;
  void Erase(std::span<const Erasure> erasures, Outcome& outcome) override;
  void SetSensitivity(double sensitivity) override { sensitivity_ = sensitivity; }

  [[nodiscard]] std::vector<Topic> Topics(std::size_t limit) const override;
  [[nodiscard]] std::vector<TopicWeight> Infer(std::span<const TermId> terms) const override;
  void CitePosts(std::vector<PostSeq>& posts) const override;
  [[nodiscard]] std::vector<Gauge> Gauges() const override;
  [[nodiscard]] std::vector<Burst> Active() const override;
  [[nodiscard]] bool HasActive() const override;
  [[nodiscard]] double WarmUp() const override;
  [[nodiscard]] std::optional<Explanation> Explain(std::optional<TermId> term,
                                                   Time at) const override;

  [[nodiscard]] std::unique_ptr<const Detector> CopyForSaving() const override {
    return std::make_unique<BurstDetector>(*this);
  }
  [[nodiscard]] std::string Save() const override;
  Status Restore(std::string_view bytes) override;

 private:
  void AdvanceClock(Time now);
  TopicId Read(const SlicePost& post, Outcome& outcome);
  void Count(const SlicePost& post, bool in_story);
  void Examine(TermId suspect, Outcome& outcome);
  // Acts on a weighed cluster, and returns the rule that it went by. Sets the story concerned.
  Rule Judge(const Cluster& cluster, TopicId& topic, Outcome& outcome);
  Rule HoldBack(const Cluster& cluster, Story& story, Outcome& outcome);
  // The story that the cluster around `lead` belongs to, if that is larger than this one.
  const Story* StoryOfWider(TermId lead, const Cluster& cluster);
  [[nodiscard]] bool IsHabit(TermId term, const Cluster& cluster) const;
  bool MakeRoom(Outcome& outcome);
  void Review(std::size_t new_posts, Outcome& outcome);
  void Report(Burst burst, Outcome& outcome);
  void NoteWords(const Burst& burst);
  // Ends each story for which `ends` is true.
  template <typename Predicate>
  void EndStories(AlertState state, Outcome& outcome, Predicate ends);

  // The score that a new story needs.
  [[nodiscard]] double Threshold() const { return CalmThreshold() * baseline_.Dispersion(); }
  [[nodiscard]] double CalmThreshold() const;
  [[nodiscard]] Explanation Recount(std::optional<TermId> term, Time at) const;
  [[nodiscard]] bool IsWarm() const { return baseline_.Warmth() == 1; }
  [[nodiscard]] Moment Now() const { return {now_, window_.newest()}; }

  DetectorContext context_;
  Limits limits_;
  double sensitivity_ = 1;
  Time now_;
  FloodGate flood_gate_;
  Window window_;
  Baseline baseline_;
  Rhythm rhythm_;
  std::vector<Story> stories_;    // Oldest first.
  std::optional<Volume> volume_;  // Only for a watch.
  Verdicts verdicts_;

  // Of the post being read.
  std::vector<TermId> terms_;
  std::vector<std::uint16_t> gaps_;
  std::vector<TermId> suspects_;
};

}  // namespace groundswell::detect::bursts
