#pragma once
#include <optional>

#include "core/burst.h"
#include "core/slice.h"
#include "core/topic_source.h"
#include "detect/bursts/rhythm.h"
#include "detect/bursts/witnesses.h"

namespace groundswell::proto {
class BurstVolume;
}

namespace groundswell::detect::bursts {

// Alerts when a watch matches far more posts per unit of time than it usually does.
//
// Posts gather in a run for as long as a cumulative sum test finds them too fast. The run is tested
// against the time before it, and joins that baseline when it ends. The bulk of a run that was told
// counts only for a few times its own length: long enough that its tail raises no second alert,
// and not so long that it hides the next event.
class Volume {
 public:
  // What the watch's model knows after a slice.
  struct Scene {
    Time now;
    std::size_t new_posts = 0;  // The newest of the window.
    const Window& window;
    const Baseline& baseline;
    const Rhythm& rhythm;
    double threshold = 0;
  };

  explicit Volume(std::size_t cap) : cap_(cap), witnesses_(cap) {}

  // Call after each slice, with or without posts. The first call starts the baseline's clock.
  // Returns a firing, an escalation or a resolution.
  std::optional<Burst> Advance(const Scene& scene, TopicIds& topic_ids);
  // Returns a retraction.
  std::optional<Burst> Erase(const Erasure& erasure, const Baseline& baseline);
  void Forget(std::span<const TermId> ascending) { witnesses_.Forget(ascending); }

  [[nodiscard]] bool active() const { return topic_ != kNoTopic; }
  // Whether a story that began here is the event that the active alert has told already.
  [[nodiscard]] bool Tells(PostIndex onset) const {
    return active() && onset <= fired_at_ + static_cast<PostIndex>(Witnesses::kLatest);
  }
  // Requires active().
  [[nodiscard]] Burst Describe(AlertState state, const Baseline& baseline) const;
  [[nodiscard]] TopicId topic() const { return topic_; }
  [[nodiscard]] const Witnesses& witnesses() const { return witnesses_; }
  // From 0 to 1.
  [[nodiscard]] double WarmUp() const;

  void Save(proto::BurstVolume& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstVolume& saved, std::size_t term_ids);

 private:
  [[nodiscard]] Rate Before() const { return {before_.count + afterglow_.count, before_.span}; }
  [[nodiscard]] double MeanRate() const;
  void EndRun();
  Burst End(AlertState state, const Baseline& baseline);
  std::optional<Burst> Fire(const Scene& scene, TopicIds& topic_ids);
  std::optional<Burst> Escalate(const Scene& scene, double seconds);

  std::size_t cap_;
  bool begun_ = false;
  Time now_;
  Rate before_;  // Posts in seconds, as are all rates here.
  Rate
      afterglow_;  // Posts of told runs that are not in `before_`, and the time in which they fade.
  Rate run_;
  double excess_ = 0;  // The cumulative sum, in posts.
  Moment onset_;
  bool covered_ = false;  // This run has had its alert, or a story's.

  TopicId topic_ = kNoTopic;
  Witnesses witnesses_;
  double score_ = 0;
  double usual_rate_ = 0;
  PostIndex fired_at_ = 0;
  Rate peak_;    // As last told.
  Rate latest_;  // Since the last look for a further rise.
};

}  // namespace groundswell::detect::bursts
