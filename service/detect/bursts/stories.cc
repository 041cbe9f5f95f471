#include "detect/bursts/stories.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <string>

#include "detect/bursts/kin.h"
#include "text/fold.h"

namespace groundswell::detect::bursts {
namespace {

// See LinkNeeded. An age of 1 is this many posts of the feed, or this long.
constexpr double kAgePosts = 10000;
constexpr double kAgeSeconds = 8 * 3600;
constexpr double kWeakestLink = 0.02;
constexpr double kStrongestLink = 0.4;
constexpr double kLinkPerVoice = 0.003;
constexpr double kLargeCluster = 32;
constexpr double kColdFactor = 3;
constexpr double kCertainLink = 0.3;
// Any word that the story has used is a faint mark of it: this much if no one else uses the word,
// and half that if the rest of the feed uses it as often in so many posts.
constexpr double kFaintMark = 0.18;
constexpr double kFaintRivalPosts = 20000;
constexpr std::size_t kSample = 64;  // Posts.

// A sample of a cluster's posts, as folded words.
class Wording {
 public:
  Wording(const Cluster& cluster, const Window& window, const text::Vocabulary& vocabulary)
      : vocabulary_(vocabulary) {
    absl::flat_hash_map<TermId, std::size_t> word_of;
    for (const auto* posts : {&cluster.posts, &cluster.taken}) {
      // Both lists are thinned alike, so that each keeps its weight.
      const std::size_t stride = (cluster.posts.size() + cluster.taken.size()) / kSample + 1;
      for (std::size_t i = 0; i < posts->size() && posts_ < kSample; i += stride, ++posts_) {
        for (const TermId term : window.Terms((*posts)[i])) {
          if (term == kForgottenTerm) continue;
          const auto [entry, added] = word_of.try_emplace(term, words_.size());
          if (added)
            words_.push_back({.term = term, .folded = text::Fold(vocabulary.Spelling(term))});
          words_[entry->second].posts.set(posts_);
        }
      }
    }
  }

  // The mean, over the posts, of the surest mark of the story that each bears.
  [[nodiscard]] double Link(const Story& story, const Baseline& baseline) const {
    std::vector<double> marks(posts_);
    const auto bear = [&marks](const Posts& bearers, double mark) {
      for (std::size_t i = 0; i < marks.size(); ++i) {
        if (bearers[i]) marks[i] = std::max(marks[i], mark);
      }
    };
    for (const Profile::CoreTerm& core : story.profile().core()) {
      const std::string name = text::Fold(vocabulary_.Spelling(core.term));
      Posts bearers;
      for (const Word& word : words_) {
        if (IsKin(word.folded, name)) bearers |= word.posts;
      }
      bear(bearers, core.mark);
    }
    for (const Word& word : words_) {
      const double uses = story.profile().Uses(word.term).count;
      if (uses == 0) continue;
      const Rate elsewhere =
          baseline.Before(word.term, {uses + static_cast<double>(word.posts.count()), 0});
      bear(word.posts, kFaintMark * uses / (uses + kFaintRivalPosts * elsewhere.Mean()));
    }
    double sum = 0;
    for (const double mark : marks) sum += mark;
    return sum / static_cast<double>(posts_);
  }

 private:
  using Posts = std::bitset<kSample>;
  struct Word {
    TermId term;
    std::string folded;
    Posts posts;
  };

  const text::Vocabulary& vocabulary_;
  std::vector<Word> words_;
  std::size_t posts_ = 0;
};

// New angles on a story turn up mostly while it is young, and unrelated stories at any time. So the
// odds that a cluster is an angle fall with the story's age at the cluster's onset, and the link
// that it takes grows in proportion. It grows with the cluster too: a large angle would have shown
// in the story's own posts by now.
double LinkNeeded(const Story& story, const Cluster& cluster, const Window& window) {
  const Moment born = story.onset();
  const double needed =
      std::max({static_cast<double>(cluster.onset - born.at) / kAgePosts,
                ToSeconds(window.At(cluster.onset).source.time - born.time) / kAgeSeconds,
                kLinkPerVoice * std::min(cluster.voices, kLargeCluster)});
  return std::clamp(needed, kWeakestLink, kStrongestLink) *
         (story.IsHot(window.newest()) ? 1 : kColdFactor);
}

}  // namespace

Story* StoryOfPost(std::span<Story> stories, std::span<const TermId> terms, PostIndex now) {
  Story* best = nullptr;
  double best_odds = 0;
  for (Story& story : stories) {
    const double odds = story.IsHot(now) ? story.profile().Odds(terms) : 0;
    if (odds <= best_odds) continue;
    best = &story;
    best_odds = odds;
  }
  return best;
}

Kinship StoryOfCluster(std::span<Story> stories, const Cluster& cluster, const Window& window,
                       const Baseline& baseline, const text::Vocabulary& vocabulary) {
  if (stories.empty()) return {};
  const Wording wording(cluster, window, vocabulary);
  Kinship best;
  double best_fit = 1;
  for (Story& story : stories) {
    const double link = wording.Link(story, baseline);
    const double fit = link / LinkNeeded(story, cluster, window);
    if (fit <= best_fit) continue;
    best = {.story = &story, .certain = link >= kCertainLink || !story.IsHot(window.newest())};
    best_fit = fit;
  }
  return best;
}

}  // namespace groundswell::detect::bursts
