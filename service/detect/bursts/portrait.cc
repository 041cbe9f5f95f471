#include "detect/bursts/portrait.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "detect/bursts/voices.h"

namespace groundswell::detect::bursts {
namespace {

constexpr std::size_t kTerms = 12;
constexpr std::size_t kTypical = 5;
constexpr double kCopyWeight = 0.3;
constexpr double kCopyRank = 0.4;  // A copy is a dull example, but better than a stray post.

struct Tally {
  TermId term;
  std::size_t first_use = 0;  // Terms of equal weight keep the order that they were written in.
  std::uint32_t posts = 0;
  double weight = 0;
};

// How much a term says about posts of which this share hold it.
double Telling(TermId term, double share, const Baseline& baseline) {
  return share * std::log1p(share / std::max(baseline.Share(term), 1 / (baseline.posts() + 1)));
}

}  // namespace

Portrait Portray(std::span<const Member* const> members, const Baseline& baseline,
                 std::span<const TermId> lead) {
  std::vector<Tally> tallies;
  absl::flat_hash_map<TermId, std::size_t> tally_of;
  std::vector<bool> echoes;
  Voices voices;
  double total = 0;
  for (const Member* member : members) {
    echoes.push_back(voices.Add(member->source, member->terms) != Voices::Heard::kNewVoice);
    const double weight = echoes.back() ? kCopyWeight : 1;
    total += weight;
    for (const TermId term : member->terms) {
      const auto [entry, added] = tally_of.try_emplace(term, tallies.size());
      if (added) tallies.push_back({.term = term, .first_use = tallies.size()});
      tallies[entry->second].posts += 1;
      tallies[entry->second].weight += weight;
    }
  }
  for (Tally& tally : tallies) tally.weight = Telling(tally.term, tally.weight / total, baseline);

  Portrait portrait;
  std::vector<std::pair<double, PostSeq>> ranks;
  for (std::size_t i = 0; i < members.size(); ++i) {
    double fit = 0;
    for (const TermId term : members[i]->terms) {
      if (const Tally& tally = tallies[tally_of.at(term)]; tally.posts > 1) fit += tally.weight;
    }
    const double length = std::sqrt(static_cast<double>(members[i]->terms.size()) + 4);
    ranks.emplace_back(-fit / length * (echoes[i] ? kCopyRank : 1), members[i]->source.seq);
  }
  std::ranges::sort(ranks);
  ranks.resize(std::min(ranks.size(), kTypical));
  for (const auto& rank : ranks) portrait.typical.push_back(std::get<PostSeq>(rank));

  double heaviest = 0;
  for (const Tally& tally : tallies) heaviest = std::max(heaviest, tally.weight);
  for (Tally& tally : tallies) {
    if (std::ranges::find(lead, tally.term) != lead.end()) tally.weight += heaviest;
  }
  // A word that only one post holds says nothing of the rest.
  const auto lone = [](const Tally& tally) { return tally.posts == 1; };
  if (!std::ranges::all_of(tallies, lone)) std::erase_if(tallies, lone);
  std::ranges::sort(tallies, {},
                    [](const Tally& tally) { return std::pair(-tally.weight, tally.first_use); });
  tallies.resize(std::min(tallies.size(), kTerms));
  double sum = 0;
  for (const Tally& tally : tallies) sum += tally.weight;
  for (const Tally& tally : tallies) {
    // Just under 1, so that rounding cannot take the sum above it.
    portrait.terms.push_back({tally.term, static_cast<float>(0.9999 * tally.weight / sum)});
  }
  return portrait;
}

TermId LeadingTerm(std::span<const PostIndex> posts, const Window& window,
                   const Baseline& baseline) {
  absl::flat_hash_map<TermId, double> uses;
  for (const PostIndex at : posts) {
    for (const TermId term : window.Terms(at)) uses[term] += term == kForgottenTerm ? 0 : 1;
  }
  std::pair<double, TermId> best;
  for (const auto& [term, count] : uses) {
    best =
        std::max(best, {Telling(term, count / static_cast<double>(posts.size()), baseline), term});
  }
  return best.second;
}

}  // namespace groundswell::detect::bursts
