#pragma once
#include <optional>

#include "core/burst.h"
#include "core/slice.h"
#include "core/topic_source.h"
#include "detect/features.h"
#include "detect/rhythm.h"

namespace groundswell::proto {
class Volume;
}

namespace groundswell::detect {

// Alerts when a watch matches far more posts per unit of time than it usually does.
//
// Posts gather in a run for as long as a cumulative sum test finds them too fast. The run is tested
// against the time before it, and joins that baseline when it ends. The bulk of a run that was told
// counts only for a few times its own length: long enough that its tail raises no second alert,
// and not so long that it hides the next event.
class Volume {
 public:
  // One slice, as the watch's detector has read it.
  struct Step {
    Scene scene;
    Time steady;                // By SteadyClock. Rates are measured by this.
    std::size_t new_posts = 0;  // The newest of the window.
    const Rhythm& rhythm;
    Gatherer::IsVoid is_void;
    double sensitivity = 1;
    std::size_t most_witnesses = 0;
    double seconds;  // Over which the new posts came.
  };

  // Call after each slice, with or without posts. The first call starts the baseline's clock.
  // Returns a firing, an escalation or a resolution.
  std::optional<Burst> Advance(const Step& step, TopicIds& topic_ids);
  // Returns a retraction.
  std::optional<Burst> Erase(std::span<const Erasure> erasures);
  void ForgetTerms(std::span<const TermId> ascending) { account_.ForgetTerms(ascending); }

  [[nodiscard]] bool active() const { return topic_ != kNoTopic; }
  // Whether a story that began here is the event that the active alert has told already.
  [[nodiscard]] bool Tells(PostIndex onset) const {
    return active() && onset <= fired_at_ + static_cast<PostIndex>(kParameters.most_authors);
  }
  // Whether a post is in the run of an alert that has fired since that time.
  [[nodiscard]] bool Holds(PostIndex at, Time since) const {
    return active() && at >= onset_at_ && fired_ >= since;
  }
  // Requires active().
  [[nodiscard]] Burst Describe(AlertState state) const;
  [[nodiscard]] TopicId topic() const { return topic_; }
  [[nodiscard]] const Account& account() const { return account_; }
  [[nodiscard]] const Witnesses& witnesses() const { return witnesses_; }
  // From 0 to 1.
  [[nodiscard]] double WarmUp() const;

  void Save(proto::Volume& saved) const;
  [[nodiscard]] bool Restore(const proto::Volume& saved, std::size_t term_ids);

 private:
  [[nodiscard]] Rate Before() const { return {before_.count + afterglow_.count, before_.span}; }
  [[nodiscard]] double MeanRate() const;
  // Of the latest authors since `from`. Nothing if there is none.
  static std::optional<Portrait> Portray(const Step& step, PostIndex from);
  void Tell(const Step& step, const Portrait& whole, double surprise);
  void EndRun();
  Burst End(AlertState state);
  std::optional<Burst> Fire(const Step& step, TopicIds& topic_ids);
  std::optional<Burst> Escalate(const Step& step, double seconds);

  bool begun_ = false;
  Time now_;
  Rate before_;  // Posts in seconds, as are all rates here.
  Rate
      afterglow_;  // Posts of told runs that are not in `before_`, and the time in which they fade.
  Rate run_;
  double excess_ = 0;  // The cumulative sum, in posts.
  Time onset_;
  PostIndex onset_at_ = 0;
  bool covered_ = false;  // This run has had its alert, or a story's.

  TopicId topic_ = kNoTopic;
  Witnesses witnesses_;
  Account account_;
  double usual_rate_ = 0;
  PostIndex fired_at_ = 0;
  Time fired_;
  Rate peak_;    // As last told.
  Rate latest_;  // Since the last look for a further rise.
};

}  // namespace groundswell::detect
