#include "detect/crowd.h"

#include <algorithm>
#include <cmath>

namespace groundswell::detect {
namespace {

// Against the lead's uses since the development began, so that one long wave is not many.
double SurpriseOfWave(const Cluster& cluster, const Development& told) {
  const PostIndex began = told.members.empty() ? told.told_at : told.members.front();
  const auto since = std::ranges::upper_bound(cluster.before, began, std::greater{});
  const PostIndex from = since == cluster.before.end() && since != cluster.before.begin()
                             ? cluster.before.back()
                             : began;
  return Surprise(cluster.rise.recent,
                  {static_cast<double>(since - cluster.before.begin()),
                   static_cast<double>(cluster.members.back() - from)},
                  1);
}

// When a flood ends, all words are some times commoner than the baseline says.
double SurpriseOfLead(const Cluster& cluster, const Portrait& portrait, Rate usual) {
  const double share = cluster.rise.recent.Mean();
  if (share < kParameters.crowd_rise * usual.Mean()) return 0;
  const bool is_seconded = std::ranges::any_of(portrait.core, [&](const CoreClue& other) {
    return other.clue != cluster.lead && other.share > 0.5F &&
           share > kParameters.crowd_rise * other.usual;
  });
  return Surprise(cluster.rise.recent, usual, 2) * (is_seconded ? kParameters.seconded : 1);
}

}  // namespace

Rate UsualOfLead(const Cluster& cluster, const Portrait& portrait, const Scene& scene) {
  Rate usual = cluster.rise.usual;
  const auto lead = std::ranges::find(portrait.core, cluster.lead, &CoreClue::clue);
  if (scene.baseline.has_forgotten() && lead != portrait.core.end() && lead->term != Use::kNoTerm) {
    const double others = scene.vocabulary.Count(lead->term) - static_cast<double>(cluster.posts);
    usual.count = std::max(usual.count, others / scene.vocabulary.Total() * usual.span);
  }
  // A full cluster leaves out the start of its own burst.
  if (cluster.members.size() == kParameters.most_authors) {
    const std::size_t run = std::max(scene.baseline.Run(cluster.lead), cluster.posts);
    usual.count = std::max(usual.count - static_cast<double>(run - cluster.posts), 0.0);
  }
  return usual;
}

bool IsCrowd(const Cluster& cluster, const Portrait& portrait, const Relation& relation, Rate usual,
             const Scene& scene, double sensitivity) {
  if (cluster.by_likeness) return false;
  // A restless feed has bots that paste headlines all day.
  if (portrait.coordinated && scene.habits.Restlessness() > 0.5) return false;
  const auto bar = [&](Parameters::Range range) {
    return std::lerp(range.calm, range.restless, scene.habits.Restlessness()) /
           std::pow(sensitivity, 0.3);
  };
  const auto authors = static_cast<double>(cluster.members.size());
  const double own = std::round(authors * (1 - portrait.traits[Traits::kRepost]));
  if (portrait.largest_thread * own >= std::max(own / 2, 2.0)) return false;
  if (relation.latest != nullptr) {
    const Development& told = *relation.latest;
    return own >= kParameters.wave_authors && !portrait.coordinated &&
           scene.now - told.told >= kParameters.shortest_wave &&
           cluster.members.back() > told.told_at &&
           SurpriseOfWave(cluster, told) >= bar(kParameters.wave_surprise);
  }
  // Enough authors are a crowd even if they copy each other.
  const bool is_large =
      std::min(own, portrait.voices) >= bar(kParameters.crowd_voices) ||
      (authors >= kParameters.crowd_voices.restless &&
       (own >= authors / 2 || scene.baseline.Run(cluster.lead) >= kParameters.reposting_crowd));
  const auto [calm, restless] = kParameters.crowd_surprise;
  const double times_needed = SurpriseOfLead(cluster, portrait, usual) /
                              bar({calm + std::log1p(scene.baseline.posts()), restless});
  // So are fewer, if they come all at once.
  const bool is_sudden = own >= static_cast<double>(kParameters.fewest_in_campaign) &&
                         times_needed >= kParameters.sudden_crowd;
  return (is_large || is_sudden) && times_needed >= 1 && relation.in_wave.taken < 0.5 &&
         cluster.rise.fresh_surprise >= bar({0, restless});
}

}  // namespace groundswell::detect
