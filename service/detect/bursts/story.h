#pragma once
#include <optional>
#include <vector>

#include "core/burst.h"
#include "detect/bursts/cluster.h"
#include "detect/bursts/limits.h"
#include "detect/bursts/profile.h"
#include "detect/bursts/witnesses.h"

namespace groundswell::proto {
class BurstStory;
}

namespace groundswell::detect::bursts {

// One breaking story, from the cluster that founded it to its end.
//
// It is hot while its posts keep coming at a fair part of their own pace, and then takes each post
// that fits its profile. Once cold it takes only a cluster that clearly resembles it, which makes
// it hot again. If none comes for a while, it is over.
class Story {
 public:
  // A silent story takes posts like any other, but another alert speaks for it.
  Story(TopicId id, bool silent, const Limits& limits)
      : id_(id), silent_(silent), witnesses_(limits.story_posts), profile_(limits.story_terms) {}

  // Takes a cluster's posts, and is hot from now on. The first call founds the story.
  void Absorb(const Cluster& cluster, Time now, Window& window, const Baseline& baseline);
  // Takes the newest post.
  void Join(Time now, Window& window, const Baseline& baseline);

  // Call after each slice. Returns the firing the first time, and then any escalation.
  std::optional<Burst> Review(Moment now, const Baseline& baseline, double threshold);

  // Escalates for a strong cluster about `lead` that is close to the story, unless it has before.
  std::optional<Burst> TellAngle(const Cluster& cluster, TermId lead, Moment now,
                                 const Window& window, const Baseline& baseline);

  // Returns whether that leaves too few authors.
  bool Erase(const Erasure& erasure) { return witnesses_.Erase(erasure) && witnesses_.TooFew(); }
  void Forget(std::span<const TermId> ascending);

  [[nodiscard]] bool IsHot(PostIndex now) const { return static_cast<double>(now) <= hot_until_; }
  // With `feed_is_alive`, the feed is known to go on though none of its posts comes this way.
  [[nodiscard]] bool IsOver(Moment now, bool feed_is_alive) const;
  [[nodiscard]] Burst Describe(AlertState state, PostIndex now, const Baseline& baseline) const;

  [[nodiscard]] TopicId id() const { return id_; }
  [[nodiscard]] bool silent() const { return silent_; }
  [[nodiscard]] bool told() const { return silent_ || told_posts_ > 0; }
  [[nodiscard]] Moment onset() const { return onset_; }
  [[nodiscard]] std::uint64_t posts() const { return posts_; }
  [[nodiscard]] const Witnesses& witnesses() const { return witnesses_; }
  [[nodiscard]] const Profile& profile() const { return profile_; }

  void Save(proto::BurstStory& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstStory& saved, std::size_t term_ids);

 private:
  bool Add(PostIndex at, Window& window);
  void Focus(PostIndex now, const Baseline& baseline);
  // The mean number of the feed's posts from one of the story's to the next, in this hot spell.
  [[nodiscard]] double Gap(PostIndex now) const;
  [[nodiscard]] double HotAtMost(PostIndex now) const;
  [[nodiscard]] double Rise(std::size_t posts, PostIndex now) const;
  [[nodiscard]] Burst Escalation(Portrait news, PostIndex now, const Baseline& baseline) const;
  void LookForNews(PostIndex now, double threshold);
  Burst Tell(Burst burst, Moment now);

  TopicId id_;
  bool silent_;
  Witnesses witnesses_;
  Profile profile_;
  double score_ = 0;        // The best of its clusters.
  double usual_share_ = 0;  // Of the term that founded it.
  Moment onset_;
  Time last_post_;
  std::uint64_t posts_ = 0;
  std::uint64_t focused_posts_ = 0;  // posts_ when the core was last chosen.

  PostIndex spell_from_ = 0;
  double spell_posts_ = 0;
  double hot_until_ = 0;  // A position.

  Moment told_;                       // Its latest firing or escalation.
  std::uint64_t told_posts_ = 0;      // posts_ then; 0 until it has fired.
  std::uint64_t reviewed_posts_ = 0;  // posts_ at the latest look for news.
  std::vector<TermId> told_terms_;    // Headline terms that its latest posts still use.
  std::vector<TermId> new_terms_;     // Developments that wait to be told.
  std::vector<TermId> angles_;        // The latest that TellAngle has told.
  double news_score_ = 0;             // Above 0 while an escalation waits.
};

}  // namespace groundswell::detect::bursts
