#pragma once
#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <span>
#include <utility>
#include <vector>

#include "detect/account.h"
#include "detect/cluster.h"
#include "detect/parameters.h"

namespace groundswell::proto {
class Stories;
}

namespace groundswell::detect {

// One thing that has been told, by a firing or an escalation. It goes on taking the posts that fit
// it, also after its story has resolved, so that they are not told again.
struct Development {
  std::uint32_t id = 0;  // As in Window::Post.
  TopicId story;
  Account account;
  std::vector<PostIndex>
      members;  // Its first authors' posts, oldest first. They shape the account.
  PostIndex told_at = 0;
  Time told;
  Time last_post;
  std::uint32_t posts = 0;
  double usual_share = 0;  // Of posts that its lead had before.
};

// An open alert.
struct Story {
  TopicId topic;
  Witnesses witnesses;
  Time started;
  Time last_post;
  std::uint64_t posts = 0;
  std::uint32_t authors_when_told = 0;
  bool major = false;   // One of its events was.
  bool silent = false;  // A watch's volume alert has told it, so it has no events of its own.
};

// How a candidate stands to what has been told.
struct Relation {
  const Development* nearest = nullptr;
  double likeness = 0;  // The cosine between its core and that one's.
  double covered = 0;   // The share of its core's weight that any development has.
  double taken = 0;     // The share of its members that any has taken.
  // The likeness and the share taken, of the developments told in its own wave, and in the hours
  // before it. An older one says that its subject is news, and not that it has been told.
  struct Lately {
    double likeness = 0;
    double taken = 0;
  } in_wave, in_hours;
  double recent = 0;  // Developments told of late, fading over some hundred posts.
  const Development* latest =
      nullptr;  // The last to be told of those that are much like it, if its lead is old.
  const Development* same_burst = nullptr;  // One that its lead led, told after its onset.
};

// The open stories, and the developments that are remembered.
class Stories {
 public:
  explicit Stories(const Limits& limits) : limits_(limits) {}
  void SetLimits(const Limits& limits) { limits_ = limits; }

  // Gives the newest post to the development that it fits best, if any. Returns its open story.
  TopicId Claim(Window& window, const Baseline& baseline, const text::Vocabulary& vocabulary);
  [[nodiscard]] Relation Relate(const Cluster& cluster, const Portrait& portrait,
                                const Window& window) const;

  // Takes the portrait's members for a new development of a story, which it opens if need be.
  const Development& Tell(TopicId topic, Account account, const Portrait& portrait,
                          double usual_share, Time now, Window& window);
  void Silence(TopicId topic) { Open(topic)->silent = true; }

  // Each appends the endings that it causes.
  void Review(Time now, PostIndex newest, std::vector<Burst>& endings);
  void Erase(std::span<const Erasure> erasures, PostIndex newest, std::vector<Burst>& endings);
  void ForgetTerms(std::span<const TermId> ascending);
  // After an outage, the stories have the time that they had left before it.
  void Postpone(Duration outage);

  [[nodiscard]] std::uint32_t last_id() const { return last_id_; }
  [[nodiscard]] std::span<const Story> open() const { return stories_; }
  [[nodiscard]] std::span<const Development> developments() const { return developments_; }
  // Null unless it is open.
  [[nodiscard]] const Story* Find(TopicId topic) const;
  // Null if it is forgotten.
  [[nodiscard]] const Development* Find(std::uint32_t id) const;
  // As it stands: its latest development's words and posts, with the authors of the whole.
  [[nodiscard]] Burst Describe(const Story& story, AlertState state, PostIndex newest) const;
  // The log odds that a post with these clues belongs to it.
  [[nodiscard]] static double Odds(const Development& development, std::span<const Use> uses,
                                   PostIndex newest);

  void Save(proto::Stories& saved) const;
  [[nodiscard]] bool Restore(const proto::Stories& saved, std::size_t term_ids);

 private:
  Story* Open(TopicId topic) { return const_cast<Story*>(Find(topic)); }
  [[nodiscard]] const Development& LatestOf(TopicId topic) const;
  void Take(Development& development, PostIndex at, Window& window);
  void TakeForerunners(Development& development, Window& window);
  void End(TopicId topic, AlertState state, PostIndex newest, std::vector<Burst>& endings);
  void Index();

  Limits limits_;
  std::vector<Story> stories_;             // Oldest first.
  std::vector<Development> developments_;  // In order of id.
  std::uint32_t last_id_ = 0;
  absl::flat_hash_map<Clue, absl::InlinedVector<std::uint16_t, 4>> by_clue_;
};

}  // namespace groundswell::detect
