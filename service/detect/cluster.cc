#include "detect/cluster.h"

#include <algorithm>
#include <cmath>

#include "detect/parameters.h"

namespace groundswell::detect {
namespace {

constexpr std::size_t kLongestChain = 96;
constexpr std::size_t kFollowedClues = 12;
constexpr std::size_t kFollowedUses = 12;
constexpr std::size_t kMostAlike = 12;

struct Followed {
  double usual;  // Its share of posts.
  Clue clue;

  auto operator<=>(const Followed&) const = default;
};

struct Shared {
  PostIndex at;
  double surprise;
  Clue clue;
};

}  // namespace

std::vector<PostIndex> Gatherer::Chain(Clue clue, PostIndex from) const {
  std::vector<PostIndex> chain;
  chain.reserve(kLongestChain);
  for (; from != 0 && chain.size() < kLongestChain; from = window_.Before(from, clue))
    chain.push_back(from);
  return chain;
}

// Of the first `uses` of the chain.
Cluster::Rise Gatherer::RiseOf(Clue lead, std::span<const PostIndex> chain, std::size_t uses,
                               std::size_t authors) const {
  const auto count = static_cast<double>(authors);
  const PostIndex onset = chain[uses - 1];
  // A span that starts at a use is too short by one gap.
  const double span = static_cast<double>(window_.newest() - onset + 1) * (count + 1) / count;
  const std::size_t older = std::min(chain.size() - uses, 3 * uses + 4);
  const PostIndex start = older == 3 * uses + 4 ? chain[uses + older - 1] : window_.oldest();
  Cluster::Rise rise{
      .recent = {count, span},
      .usual = baseline_.Before(lead, {static_cast<double>(uses), span}),
      .just_before = {static_cast<double>(older),
                      static_cast<double>(onset - (chain.size() == kLongestChain && older > 0
                                                       ? chain[uses + older - 1]
                                                       : start))},
      .lull = static_cast<double>(onset - (older > 0 ? chain[uses] : window_.oldest()))};
  rise.surprise = Surprise(rise.recent, rise.usual, 1);
  rise.fresh_surprise = Surprise(rise.recent, rise.just_before, 1);
  return rise;
}

bool Gatherer::Admit(PostIndex at, Cluster& cluster) const {
  const Source& source = window_.At(at).source;
  const auto is_own = [&](PostIndex other) {
    return window_.At(other).source.author == source.author;
  };
  if (std::ranges::any_of(cluster.members, is_own) || is_void_(source)) return false;
  cluster.members.push_back(at);
  return true;
}

Cluster Gatherer::ByClue(Clue lead) const {
  const std::vector<PostIndex> chain = Chain(lead, baseline_.Latest(lead, window_));
  Cluster cluster{.lead = lead};
  std::size_t authors = 0;
  double best = -1;
  for (std::size_t uses = 1; uses <= chain.size(); ++uses) {
    if (cluster.members.size() == kParameters.most_authors) break;
    if (!Admit(chain[uses - 1], cluster)) continue;
    const Cluster::Rise rise = RiseOf(lead, chain, uses, cluster.members.size());
    const bool too_few = authors < kParameters.fewest_authors;
    if (!too_few && rise.surprise + rise.fresh_surprise <= best) continue;
    best = rise.surprise + rise.fresh_surprise;
    authors = cluster.members.size();
    cluster.posts = uses;
    cluster.rise = rise;
  }
  cluster.members.resize(authors);
  cluster.before.assign(chain.begin() + static_cast<std::ptrdiff_t>(cluster.posts), chain.end());
  return cluster;
}

// A clue with a share p of the posts, shared with the post d places back, has the surprise -ln(p
// d).
Cluster Gatherer::ByLikeness(PostIndex post) const {
  std::vector<Followed> followed;
  for (const Use& use : window_.UsesOf(post)) {
    const double usual = (baseline_.Before(use.clue, {1, 0}).count + 1) / baseline_.posts();
    if (use.back > 0 && usual * use.back < 1) followed.push_back({usual, use.clue});
  }
  std::ranges::sort(followed);
  followed.resize(std::min(followed.size(), kFollowedClues));

  std::vector<Shared> shared;
  for (const auto [usual, clue] : followed) {
    PostIndex at = window_.Before(post, clue);
    for (std::size_t steps = 0; at != 0 && steps < kFollowedUses; ++steps) {
      const double surprise = -std::log(usual * static_cast<double>(post - at));
      if (surprise <= 0) break;
      shared.push_back({at, surprise, clue});
      at = window_.Before(at, clue);
    }
  }
  std::ranges::stable_sort(shared, std::greater{}, &Shared::at);

  Cluster cluster{.by_likeness = true, .posts = 1};
  if (!Admit(post, cluster)) return {};
  std::vector<double> strengths(followed.size());
  for (auto first = shared.begin(), last = first; first != shared.end(); first = last) {
    double surprise = 0;
    for (; last != shared.end() && last->at == first->at; ++last) surprise += last->surprise;
    if (last - first < 2 || surprise < kParameters.likeness) continue;
    ++cluster.posts;
    if (!Admit(first->at, cluster)) continue;
    for (const Shared& each : std::span(first, last))
      strengths[std::ranges::find(followed, each.clue, &Followed::clue) - followed.begin()] +=
          each.surprise;
    if (cluster.members.size() == kMostAlike) break;
  }
  if (cluster.members.size() < kParameters.fewest_authors) return {};

  cluster.lead = followed[std::ranges::max_element(strengths) - strengths.begin()].clue;
  const std::vector<PostIndex> chain = Chain(cluster.lead, post);
  const auto older = std::ranges::upper_bound(chain, cluster.members.back(), std::greater{});
  const auto uses = static_cast<std::size_t>(older - chain.begin());
  cluster.rise = RiseOf(cluster.lead, chain, uses, std::min(uses, cluster.members.size()));
  cluster.before.assign(older, chain.end());
  return cluster;
}

}  // namespace groundswell::detect
