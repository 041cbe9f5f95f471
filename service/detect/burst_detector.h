#pragma once
#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "detect/detector.h"
#include "detect/effort.h"
#include "detect/scorer.h"
#include "detect/starters.h"
#include "detect/verdicts.h"
#include "detect/volume.h"

namespace groundswell::proto {
class Detector;
}

namespace groundswell::detect {

// docs/detection.md describes the method. Rising clues raise the suspicion, the clusters of posts
// around them are the candidates, the scorer picks the news among those, and stories own the
// alerts.
//
// burst_detector.cc reads posts, judging.cc decides, answers.cc answers questions, and state.cc
// creates, saves and restores.
class BurstDetector final : public Detector {
 public:
  BurstDetector(const DetectorOptions& options, const DetectorContext& context);

  void Learn(const Slice& slice, Outcome& outcome) override;
  void LearnMatches(const Slice& slice, const WatchConditions& conditions,
                    Outcome& outcome) override;
  void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) override;
  void Erase(std::span<const Erasure> erasures, Outcome& outcome) override;
  void SetSensitivity(double sensitivity) override { sensitivity_ = sensitivity; }
  void SetMemory(std::size_t bytes) override;

  [[nodiscard]] std::vector<Topic> Topics(std::size_t limit) const override;
  [[nodiscard]] std::vector<TopicWeight> Infer(std::span<const TermId> terms) const override;
  void CiteWitnesses(std::vector<PostSeq>& posts) const override;
  void CitePosts(std::vector<PostSeq>& posts) const override;
  [[nodiscard]] std::vector<Gauge> Gauges() const override;
  [[nodiscard]] std::vector<Burst> Active() const override;
  [[nodiscard]] bool HasActive() const override;
  [[nodiscard]] double WarmUp() const override;
  [[nodiscard]] Explanation Explain(Clue clue, Time at) const override;
  [[nodiscard]] TopicId StoryOf(std::span<const PostSeq> posts, Time since) const override;

  [[nodiscard]] std::unique_ptr<const Detector> CopyForSaving() const override {
    return std::make_unique<BurstDetector>(*this);
  }
  [[nodiscard]] std::string Save() const override;
  Status Restore(std::string_view bytes) override;

 private:
  // A post with clues that have passed the gate, alone or together.
  struct Suspect {
    float heat = 0;
    PostIndex at = 0;
    std::array<Clue, 2> leads{};
    std::uint8_t lead_count = 0;
    bool by_likeness = false;
  };
  struct Scored;

  void Shed();
  void AdvanceClock(Time now, std::size_t posts);
  void Prefetch(std::span<const SlicePost> ahead) const;
  void GatherUses(const SlicePost& post);
  TopicId Read(const SlicePost& post, double gate);
  void Teach(const SlicePost& post);

  void Examine(const Suspect& suspect, Outcome& outcome);
  // Nothing if a rule holds it back before it is scored.
  std::optional<Scored> Weigh(Cluster cluster, Outcome& outcome);
  [[nodiscard]] bool IsHabit(const Cluster& cluster) const;
  void Tell(const Scored& scored, Outcome& outcome);
  void TellGrowth(Outcome& outcome);
  [[nodiscard]] Verdict VerdictOn(const Cluster& cluster, Rule rule,
                                  TopicId topic = kNoTopic) const;
  [[nodiscard]] Verdict VerdictOn(const Scored& scored, Rule rule, TopicId topic = kNoTopic) const;
  // Adds the lineage of the bursts from `first` on.
  static void NoteLineage(std::size_t first, Outcome& outcome);

  [[nodiscard]] Scene MakeScene() const {
    return {window_, baseline_, habits_, context_.vocabulary, now_};
  }
  [[nodiscard]] Gatherer::IsVoid VoidTest() const;
  [[nodiscard]] bool IsGone(const Source& source) const;
  [[nodiscard]] Explanation Recount(Clue clue, Time at) const;
  [[nodiscard]] bool Restore(const proto::Detector& saved);

  DetectorContext context_;
  Limits limits_;
  bool reports_candidates_;
  double sensitivity_ = 1;
  Time now_;
  Effort effort_;
  Window window_;
  Baseline baseline_;
  Habits habits_;
  Rhythm rhythm_;
  Stories stories_;
  Starters starters_;
  std::optional<Volume> volume_;  // Only for a watch.
  Verdicts verdicts_;
  std::deque<PostSeq> promising_;  // Posts of candidates that may yet be told. Their text is kept.

  // Of the slice and the post at hand.
  std::vector<Suspect> suspects_;
  std::vector<Clue> examined_;
  std::vector<Use> uses_;
};

}  // namespace groundswell::detect
