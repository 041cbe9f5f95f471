#pragma once
#include <functional>
#include <vector>

#include "detect/baseline.h"
#include "detect/window.h"

namespace groundswell::detect {

// Posts that may be one piece of news: one of each author, the newest first.
struct Cluster {
  // How the lead's uses since the onset stand out.
  struct Rise {
    Rate recent;       // Authors in posts of the feed.
    Rate usual;        // Over all that is remembered.
    Rate just_before;  // Over its last uses before the onset.
    double surprise = 0;
    double fresh_surprise = 0;  // Against `just_before`, which tells a new turn from a busy day.
    double lull = 0;            // Posts from the use before the onset to that.
  };

  Clue lead;
  bool by_likeness = false;
  std::vector<PostIndex> members;
  std::size_t posts = 0;          // With an author's further ones.
  std::vector<PostIndex> before;  // The lead's uses before the onset, the newest first.
  Rise rise;
};

// Gathers clusters from the window. Each call reads a bounded number of posts.
class Gatherer {
 public:
  // Whether a post is no evidence: it was erased, or its author has stopped counting.
  using IsVoid = std::function<bool(const Source&)>;

  Gatherer(const Window& window, const Baseline& baseline, IsVoid is_void)
      : window_(window), baseline_(baseline), is_void_(std::move(is_void)) {}

  // The latest users of one clue, as many as are the most surprising.
  [[nodiscard]] Cluster ByClue(Clue lead) const;
  // One post and the recent ones that share several clues with it, each of which may be common.
  // It has no members if they are too few.
  [[nodiscard]] Cluster ByLikeness(PostIndex post) const;

 private:
  [[nodiscard]] std::vector<PostIndex> Chain(Clue clue, PostIndex from) const;
  [[nodiscard]] Cluster::Rise RiseOf(Clue lead, std::span<const PostIndex> chain, std::size_t uses,
                                     std::size_t authors) const;
  // False if the post is void, or its author is there.
  bool Admit(PostIndex at, Cluster& cluster) const;

  const Window& window_;
  const Baseline& baseline_;
  IsVoid is_void_;
};

}  // namespace groundswell::detect
