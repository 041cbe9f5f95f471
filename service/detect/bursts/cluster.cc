#include "detect/bursts/cluster.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "detect/bursts/voices.h"

namespace groundswell::detect::bursts {
namespace {

constexpr std::size_t kLongestRun = 96;
constexpr std::size_t kCompanions = 3;
// A term's share wanders with no news behind it, so only a rise beyond this factor is evidence.
constexpr double kDrift = 2;
// Words of one phrase rise together, so a second term is worth far less than the first, and
// less still while most words look new.
constexpr double kCompanionWeight = 0.3;

using Run = absl::InlinedVector<PostIndex, kLongestRun>;  // Newest first.

// The latest uses of a term back to `from`: those that no story has taken, and the others.
struct Uses {
  Run free;
  Run taken;

  Uses(TermId term, const Window& window, const Baseline& baseline, PostIndex from) {
    for (PostIndex at = baseline.LastUse(term, window.newest());
         at >= from && free.size() < kLongestRun && taken.size() < kLongestRun;
         at = window.Previous(term, at)) {
      (window.At(at).story == kNoTopic ? free : taken).push_back(at);
    }
  }
};

// A run of posts as evidence against one baseline.
struct Reading {
  Run run;
  Rate before;
  std::vector<PostIndex> posts;  // One for each author.
  std::vector<TermId> terms;     // Of one post for each wording, end to end.
  double voices = 0;
  double score = 0;

  Reading(Run uses, double span, Rate usual, const Window& window, const Baseline& baseline)
      : run(std::move(uses)), before(usual) {
    Voices heard;
    for (const PostIndex at : run) {
      if (window.At(at).erased) continue;
      const auto own = window.Terms(at);
      const Voices::Heard as = heard.Add(window.At(at).source, own);
      if (as != Voices::Heard::kSameAuthor) posts.push_back(at);
      if (as == Voices::Heard::kNewVoice) terms.insert(terms.end(), own.begin(), own.end());
    }
    voices = heard.weight(baseline.Dispersion());
    // Copies shrink the evidence as they would any sample: to the share that is independent.
    const auto authors = static_cast<double>(posts.size());
    if (authors > 1) score = CountScore(authors, span, before) * (voices - 1) / (authors - 1);
  }
};

// The terms that two or more of the suspect's posts share and that burst most in the same span.
std::vector<Reading> Companions(const Cluster& cluster, std::vector<TermId> terms,
                                const Window& window, const Baseline& baseline) {
  struct Candidate {
    std::pair<double, TermId> rank;  // Strongest first.
    Run run;
    Rate before;
  };
  std::vector<Candidate> candidates;
  const double span = cluster.uses.span;
  std::ranges::sort(terms);
  for (auto next = terms.begin(); (next = std::adjacent_find(next, terms.end())) != terms.end();) {
    const TermId term = *next;
    next = std::upper_bound(next, terms.end(), term);
    if (term == cluster.suspect) continue;
    Run run = Uses(term, window, baseline, cluster.onset).free;
    const Rate uses{static_cast<double>(run.size()), span};
    const Rate before = baseline.Before(term, uses);
    const double score = CountScore(uses.count, span, before);
    if (score >= 1) candidates.push_back({{-score, term}, std::move(run), before});
  }
  std::ranges::sort(candidates, {}, &Candidate::rank);
  candidates.resize(std::min(candidates.size(), kCompanions));
  std::vector<Reading> companions;
  companions.reserve(candidates.size());
  for (Candidate& candidate : candidates) {
    companions.emplace_back(std::move(candidate.run), span, candidate.before, window, baseline);
  }
  return companions;
}

}  // namespace

// The post that opens the span is no evidence, since the span was chosen to hold it.
double CountScore(double posts, double span, Rate before) {
  return Surprise({posts - 1, span}, before, kDrift);
}

Cluster FindOnset(TermId suspect, const Window& window, const Baseline& baseline) {
  Cluster best{.suspect = suspect};
  const Run run = Uses(suspect, window, baseline, window.oldest()).free;
  for (std::size_t count = Voices::kFewest; count <= run.size(); ++count) {
    const PostIndex onset = run[count - 1];
    const Rate uses{static_cast<double>(count), static_cast<double>(window.newest() - onset + 1)};
    const Rate before = baseline.Before(suspect, uses);
    const double score = CountScore(uses.count, uses.span, before);
    if (score <= best.score) continue;
    best.onset = onset;
    best.uses = uses;
    best.before = before;
    best.score = score;
  }
  return best;
}

void Weigh(Cluster& cluster, const Window& window, const Baseline& baseline) {
  const double span = cluster.uses.span;
  const Uses uses(cluster.suspect, window, baseline, cluster.onset);
  Reading best(uses.free, span, cluster.before, window, baseline);
  double support = 0;
  for (const Reading& companion : Companions(cluster, best.terms, window, baseline)) {
    support += companion.score;
    // People word one story differently: test the posts with either term against both baselines.
    Run either;
    std::ranges::set_union(best.run, companion.run, std::back_inserter(either), std::greater{});
    if (either.size() == best.run.size()) continue;
    const Rate before{best.before.count + companion.before.count, best.before.span};
    Reading joint(std::move(either), span, before, window, baseline);
    if (joint.score > best.score) best = std::move(joint);
  }
  cluster.score = best.score + kCompanionWeight * baseline.Warmth() * support;
  cluster.voices = best.voices;
  cluster.posts.assign(best.posts.rbegin(), best.posts.rend());
  cluster.taken.assign(uses.taken.begin(), uses.taken.end());
}

}  // namespace groundswell::detect::bursts
