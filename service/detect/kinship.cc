#include "detect/kinship.h"

#include <algorithm>
#include <ranges>

#include "text/fold.h"

namespace groundswell::detect {
namespace {

constexpr std::size_t kNames = 4;
constexpr std::size_t kShortestName = 5;
constexpr float kCommonestName = 0.02F;  // Its share of other posts.
constexpr float kNameWeight = 0.7F;      // Of the heaviest clue's.

// "#prayforharbour" and "harbour".
bool IsBuiltOn(TermId tag, TermId name, const text::Vocabulary& vocabulary) {
  if (tag == Use::kNoTerm || name == Use::kNoTerm || !vocabulary.Spelling(tag).starts_with('#'))
    return false;
  const std::string folded = text::Fold(vocabulary.Spelling(name));
  return folded.size() >= kShortestName &&
         text::Fold(vocabulary.Spelling(tag)).find(folded) != std::string::npos;
}

// How much of what a development was told by the candidate's posts hold, on average.
double ShareThatNames(const Development& told, const Portrait& portrait, const Scene& scene) {
  double held = 0;
  double total = 1e-9;
  double by_tag = 0;
  const std::vector<CoreClue>& names = told.account.core;
  for (const CoreClue& name : names | std::views::take(kNames)) {
    const auto has_it = [&](const Portrait::Member& member) {
      return scene.window.Find(member.at, name.clue) != nullptr;
    };
    total += name.weight * static_cast<double>(portrait.members.size());
    if (name.usual > kCommonestName) continue;
    held += name.weight * static_cast<double>(std::ranges::count_if(portrait.members, has_it));
    if (name.weight < kNameWeight * names.front().weight) continue;
    for (const CoreClue& own : portrait.core | std::views::take(kNames)) {
      if (IsBuiltOn(own.term, name.term, scene.vocabulary) ||
          IsBuiltOn(name.term, own.term, scene.vocabulary)) {
        by_tag = std::max<double>(by_tag, own.share);
      }
    }
  }
  return std::max(held / total, by_tag);
}

}  // namespace

TopicId ClosestStory(const Stories& stories, const Portrait& portrait, const Scene& scene) {
  TopicId closest = kNoTopic;
  double strongest = kParameters.development_tie;
  for (const Development& told : stories.developments()) {
    if (stories.Find(told.story) == nullptr) continue;
    const double tie = ShareThatNames(told, portrait, scene);
    if (tie < strongest) continue;
    strongest = tie;
    closest = told.story;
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
