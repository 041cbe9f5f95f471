#include "detect/kinship.h"

#include <absl/container/btree_map.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "text/fold.h"

namespace groundswell::detect {
namespace {

constexpr std::size_t kNames = 4;
constexpr std::size_t kShortestName = 5;
constexpr float kNameWeight = 0.7F;  // Of the heaviest clue's.
constexpr std::size_t kPostsRead = 128;

// The share of some posts that has each clue. In order, so that sums are the same on any machine.
struct Profile {
  absl::btree_map<Clue, double> shares;
  double posts = 0;
};

// "#prayforharbour" and "harbour".
bool IsBuiltOn(TermId tag, TermId name, const text::Vocabulary& vocabulary) {
  if (tag == Use::kNoTerm || name == Use::kNoTerm || !vocabulary.Spelling(tag).starts_with('#'))
    return false;
  const std::string folded = text::Fold(vocabulary.Spelling(name));
  return folded.size() >= kShortestName &&
         text::Fold(vocabulary.Spelling(tag)).find(folded) != std::string::npos;
}

// The largest share of the candidate that has a tag built on a name of the development, or the
// name that one of its tags is built on.
double ShareByTag(const Development& told, const Portrait& portrait, const Scene& scene) {
  double share = 0;
  const std::vector<CoreClue>& names = told.account.core;
  for (const CoreClue& name : names | std::views::take(kNames)) {
    if (name.weight < kNameWeight * names.front().weight) break;
    for (const CoreClue& own : portrait.core | std::views::take(kNames)) {
      if (IsBuiltOn(own.term, name.term, scene.vocabulary) ||
          IsBuiltOn(name.term, own.term, scene.vocabulary)) {
        share = std::max<double>(share, own.share);
      }
    }
  }
  return share;
}

Profile ProfileOf(const Portrait& portrait, const Window& window) {
  Profile profile{.posts = static_cast<double>(portrait.members.size())};
  for (const Portrait::Member& member : portrait.members) {
    for (const Use& use : window.UsesOf(member.at))
      profile.shares[use.clue] += member.voice / portrait.voices;
  }
  return profile;
}

// Of its latest posts but the candidate's own, and of the words that it was told by.
Profile ProfileOf(const Story& story, const Stories& stories, const Portrait& candidate,
                  const Window& window) {
  Profile profile;
  for (const Source& source :
       story.witnesses.held() | std::views::reverse | std::views::take(kPostsRead)) {
    const PostIndex at = window.IndexOf(source.seq);
    if (at == 0 || std::ranges::count(candidate.members, at, &Portrait::Member::at) > 0) continue;
    profile.posts += 1;
    for (const Use& use : window.UsesOf(at)) profile.shares[use.clue] += 1;
  }
  for (auto& [clue, share] : profile.shares) share /= profile.posts;
  for (const Development& told : stories.developments()) {
    if (told.story != story.topic) continue;
    for (const CoreClue& core : told.account.core)
      profile.shares[core.clue] = std::max<double>(profile.shares[core.clue], core.share);
  }
  return profile;
}

// The Bhattacharyya coefficient, from 0 to 1, of weights that favour what is rare in other posts.
// Unlike a cosine, it lets many small ties add up.
double Overlap(const Profile& a, const Profile& b, const Baseline& baseline) {
  const auto share_in = [](const Profile& profile, Clue clue) {
    const auto found = profile.shares.find(clue);
    return found == profile.shares.end() ? 0 : found->second;
  };
  const auto weight = [&](Clue clue, double share) {
    const Rate others =
        baseline.Before(clue, {share_in(a, clue) * a.posts + share_in(b, clue) * b.posts, 0});
    return share * std::max(std::log(share * (others.span + 1) / (others.count + 1)) - 1, 0.0);
  };
  double shared = 0;
  double total_a = 1e-9;
  double total_b = 1e-9;
  for (const auto& [clue, share] : b.shares) total_b += weight(clue, share);
  for (const auto& [clue, share] : a.shares) {
    const double own = weight(clue, share);
    total_a += own;
    if (const double other = share_in(b, clue); other > 0)
      shared += std::sqrt(own * weight(clue, other));
  }
  return shared / std::sqrt(total_a * total_b);
}

// A young story has shown few of its words, and one that has gone quiet is less likely to be the
// one that a new burst belongs to.
double TieNeeded(const Story& story, Time now) {
  const double gaps = ToSeconds(now - story.last_post) * static_cast<double>(story.posts) /
                      (ToSeconds(story.last_post - story.started) + 1);
  const auto posts = static_cast<double>(std::min<std::uint64_t>(story.posts, kPostsRead));
  return kParameters.development_tie * std::pow(posts / kParameters.tie_posts, 0.45) *
         (1 + 0.15 * std::log1p(std::max(gaps, 0.0)));
}

}  // namespace

TopicId ClosestStory(const Stories& stories, const Portrait& portrait, const Scene& scene) {
  const Profile own = ProfileOf(portrait, scene.window);
  TopicId closest = kNoTopic;
  double strongest = 1;
  for (const Story& story : stories.open()) {
    double tie = Overlap(own, ProfileOf(story, stories, portrait, scene.window), scene.baseline);
    for (const Development& told : stories.developments()) {
      if (told.story == story.topic) tie = std::max(tie, ShareByTag(told, portrait, scene));
    }
    tie /= TieNeeded(story, scene.now);
    if (tie < strongest) continue;
    strongest = tie;
    closest = story.topic;
  }
  return closest;
}

std::vector<TermId> NewTerms(const Stories& stories, TopicId story,
                             std::span<const CoreClue> core) {
  std::vector<TermId> terms;
  for (const CoreClue& own : core) {
    const auto has_it = [&](const Development& told) {
      return told.story == story &&
             std::ranges::any_of(told.account.core, [&](const CoreClue& old) {
               return old.clue == own.clue && old.share > own.share / 2;
             });
    };
    if (own.share > 0.5F && std::ranges::none_of(stories.developments(), has_it))
      terms.push_back(own.term);
  }
  return terms;
}

}  // namespace groundswell::detect
