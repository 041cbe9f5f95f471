#include "detect/burst_detector.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "detect/crowd.h"
#include "detect/kinship.h"

namespace groundswell::detect {
namespace {

constexpr double kScoreScale = 10;
constexpr double kMostlyUntaken = 0.25;
// Of the threshold. A candidate with less merit keeps no text.
constexpr double kPromising = 0.02;
// The gate rises only between slices, so this bounds the first of a fast feed.
constexpr std::size_t kMostAtOnce = 64;
// A search for like posts that finds none is cheap. One in so many counts as an examination.
constexpr PostIndex kSearchesPerExamination = 16;
constexpr double kCalm = 0.3;

// Where words come by chance, a post that has only one word of two others is no third witness.
bool RestsOnStrays(const Portrait& portrait) {
  if (portrait.members.size() > kParameters.fewest_authors + 1) return false;
  const float best = std::ranges::max(portrait.members, {}, &Portrait::Member::fit).fit;
  const auto fits = [best](const Portrait::Member& member) {
    return member.fit >= kParameters.least_fit * best;
  };
  return std::cmp_less(std::ranges::count_if(portrait.members, fits), kParameters.fewest_authors);
}

}  // namespace

struct BurstDetector::Scored {
  Cluster cluster;
  Portrait portrait;
  Relation relation;
  FeatureValues features;
  Scorer::Score score;
  bool crowd = false;
  std::size_t candidate = 0;  // In the outcome, if those are reported.
};

void BurstDetector::Examine(const Suspect& suspect, Outcome& outcome) {
  const Gatherer gatherer(window_, baseline_, VoidTest());
  std::vector<Cluster> clusters;
  for (const Clue lead : std::span(suspect.leads).first(suspect.lead_count)) {
    if (std::ranges::count(examined_, lead) > 0) continue;
    examined_.push_back(lead);
    baseline_.Rest(lead);
    clusters.push_back(gatherer.ByClue(lead));
  }
  if (suspect.by_likeness && window_.Holds(suspect.at) && outcome.examined < kMostAtOnce)
    clusters.push_back(gatherer.ByLikeness(suspect.at));

  std::optional<Scored> best;
  for (Cluster& cluster : clusters) {
    if (!cluster.members.empty() || suspect.at % kSearchesPerExamination == 0) ++outcome.examined;
    if (cluster.members.empty() || (best && best->cluster.members == cluster.members)) continue;
    std::optional<Scored> scored = Weigh(std::move(cluster), outcome);
    const auto rank = [](const Scored& each) { return std::pair(each.crowd, each.score.merit); };
    if (scored && (!best || rank(*scored) > rank(*best))) best = std::move(scored);
  }
  if (!best || (best->score.merit < context_.scorer->threshold() && !best->crowd)) return;
  if (IsHabit(best->cluster))
    return verdicts_.Add(VerdictOn(*best, Rule::kUsualRhythm), limits_.verdicts);
  Tell(*best, outcome);
}

std::optional<BurstDetector::Scored> BurstDetector::Weigh(Cluster cluster, Outcome& outcome) {
  const auto refuse = [this](const Cluster& refused, Rule rule, TopicId topic = kNoTopic) {
    if (!refused.by_likeness) verdicts_.Add(VerdictOn(refused, rule, topic), limits_.verdicts);
    return std::nullopt;
  };
  if (cluster.members.size() < kParameters.fewest_authors)
    return refuse(cluster, Rule::kTooFewAuthors);
  if (!cluster.by_likeness &&
      std::max(cluster.rise.surprise, cluster.rise.fresh_surprise) < kParameters.gate) {
    return std::nullopt;
  }
  Scored scored{.portrait = MakePortrait(cluster.members, window_, baseline_, context_.vocabulary)};
  scored.relation = stories_.Relate(cluster, scored.portrait, window_);
  if (const Development* const told = scored.relation.same_burst)
    return refuse(cluster, Rule::kPartOfStory, told->story);
  if (scored.portrait.core.empty()) return refuse(cluster, Rule::kUsualRate);
  scored.cluster = std::move(cluster);
  const Rate usual = UsualOfLead(scored.cluster, scored.portrait, MakeScene());
  scored.crowd =
      IsCrowd(scored.cluster, scored.portrait, scored.relation, usual, MakeScene(), sensitivity_);
  // A few witnesses can put it alike by chance. More posts will show which it is.
  const bool is_pasted = scored.portrait.wordings < 2 ||
                         (scored.portrait.coordinated &&
                          scored.cluster.members.size() < kParameters.fewest_in_campaign);
  if (!scored.crowd && is_pasted) return refuse(scored.cluster, Rule::kCopies);
  if (!scored.crowd && scored.portrait.threads < kParameters.fewest_threads)
    return refuse(scored.cluster, Rule::kOneThread);
  if (!scored.crowd && habits_.Restlessness() < kCalm && RestsOnStrays(scored.portrait))
    return refuse(scored.cluster, Rule::kTooFewAuthors);

  scored.features = Measure(scored.cluster, scored.portrait, scored.relation, MakeScene());
  scored.score = context_.scorer->Judge(scored.features, sensitivity_);
  if (!scored.cluster.by_likeness) habits_.AddFlurry(scored.cluster.rise.surprise);
  if (!scored.cluster.by_likeness && scored.relation.taken < kMostlyUntaken &&
      Surprise(scored.cluster.rise.recent, usual, 1) > kParameters.stir_surprise) {
    habits_.AddStir();
  }
  verdicts_.Add(VerdictOn(scored, Rule::kBelowThreshold), limits_.verdicts);

  if (scored.score.merit >= kPromising * context_.scorer->threshold() || reports_candidates_) {
    for (const PostIndex at : scored.cluster.members | std::views::take(8))
      promising_.push_back(window_.At(at).source.seq);
    while (promising_.size() > limits_.verdicts) promising_.pop_front();
  }
  if (reports_candidates_) {
    scored.candidate = outcome.candidates.size();
    outcome.candidates.push_back(
        {{scored.features.begin(), scored.features.end()},
         Account::Of(scored.portrait, window_).ToBurst({}, {}, {}).typical});
  }
  return scored;
}

bool BurstDetector::IsHabit(const Cluster& cluster) const {
  const Time onset = window_.At(cluster.members.back()).source.time;
  const double usual = rhythm_.Usual(cluster.lead, onset, now_).count;
  return usual > 0 && !Rhythm::Exceeds(rhythm_.Lately(cluster.lead), usual);
}

void BurstDetector::Tell(const Scored& scored, Outcome& outcome) {
  const Cluster::Rise& rise = scored.cluster.rise;
  Account account = Account::Of(scored.portrait, window_);
  const PostIndex onset = PostsSinceOnset(scored.portrait).front();
  account.evidence.score = kScoreScale * std::max(scored.score.merit, context_.scorer->threshold());
  account.evidence.confidence =
      std::max(scored.score.news, scored.crowd ? kParameters.crowd_confidence : 0);
  account.evidence.expected_authors =
      rise.usual.Mean() * static_cast<double>(window_.newest() - onset + 1);
  if (context_.scorer->IsMajor(scored.score)) account.evidence.severity = Severity::kMajor;

  const Story* const parent = stories_.Find(ClosestStory(stories_, scored.portrait, MakeScene()));
  // What a volume alert has told has no alert to escalate.
  const bool escalates = parent != nullptr && !parent->silent;
  const std::vector<TermId> news =
      escalates ? NewTerms(stories_, parent->topic, account.core) : std::vector<TermId>();
  const TopicId topic = escalates ? parent->topic : context_.topic_ids.Next();
  const Development& told =
      stories_.Tell(topic, std::move(account), scored.portrait, rise.usual.Mean(), now_, window_);
  for (const PostIndex at : scored.cluster.members)
    starters_.Add(window_.At(at).source.author, now_);
  starters_.Trim(limits_.author_cells / 8, now_);

  const bool is_volume = !escalates && volume_ && volume_->Tells(onset);
  Verdict verdict = is_volume ? VerdictOn(scored, Rule::kPartOfVolume, volume_->topic())
                              : VerdictOn(scored, Rule::kFired, topic);
  verdict.score = static_cast<float>(told.account.evidence.score);
  verdict.confidence = static_cast<float>(told.account.evidence.confidence);
  verdicts_.Add(verdict, limits_.verdicts);
  if (is_volume) return stories_.Silence(topic);
  if (reports_candidates_) outcome.candidates[scored.candidate].told = true;
  outcome.bursts.push_back(
      told.account.ToBurst(topic, escalates ? AlertState::kEscalated : AlertState::kFiring,
                           stories_.Find(topic)->witnesses));
  std::ranges::stable_partition(outcome.bursts.back().terms, [&news](const WeightedTerm& each) {
    return std::ranges::count(news, each.term) > 0;
  });
}

// Whoever asks only for major alerts must still hear of a story that began small.
void BurstDetector::TellGrowth(Outcome& outcome) {
  for (std::size_t i = 0; i < stories_.open().size(); ++i) {
    const Story& story = stories_.open()[i];
    const double needed = kParameters.major_growth *
                          std::max<double>(story.authors_when_told, kParameters.fewest_authors);
    if (story.major || story.silent || story.witnesses.authors() < needed) continue;
    std::vector<PostIndex> latest;
    for (const Source& source : story.witnesses.held() | std::views::reverse) {
      const PostIndex at = window_.IndexOf(source.seq);
      if (at != 0 && latest.size() < kParameters.most_authors) latest.push_back(at);
    }
    if (latest.size() < kParameters.fewest_authors) continue;
    std::ranges::sort(latest, std::greater{});
    const Portrait portrait = MakePortrait(latest, window_, baseline_, context_.vocabulary);
    Account account = Account::Of(portrait, window_);
    account.evidence = stories_.Describe(story, AlertState::kEscalated, window_.newest()).evidence;
    account.evidence.severity = Severity::kMajor;
    if (account.evidence.coordinated) continue;
    stories_.Tell(story.topic, std::move(account), portrait, 0, now_, window_);
    outcome.bursts.push_back(stories_.Describe(story, AlertState::kEscalated, window_.newest()));
  }
}

Verdict BurstDetector::VerdictOn(const Cluster& cluster, Rule rule, TopicId topic) const {
  const PostIndex onset = cluster.members.back();
  const double usual = cluster.rise.usual.Mean();
  return {.clue = cluster.lead,
          .rule = rule,
          .counts = {window_.At(onset).source.time, now_, static_cast<std::uint32_t>(cluster.posts),
                     static_cast<std::uint32_t>(cluster.members.size()), static_cast<float>(usual),
                     static_cast<float>(usual * static_cast<double>(window_.newest() - onset + 1))},
          .topic = topic};
}

Verdict BurstDetector::VerdictOn(const Scored& scored, Rule rule, TopicId topic) const {
  Verdict verdict = VerdictOn(scored.cluster, rule, topic);
  verdict.score = static_cast<float>(kScoreScale * scored.score.merit);
  verdict.threshold = static_cast<float>(kScoreScale * context_.scorer->threshold());
  verdict.confidence = static_cast<float>(scored.score.news);
  for (std::size_t i = 0; i < verdict.tenths.size(); ++i) {
    verdict.tenths[i] = static_cast<std::int8_t>(
        std::lround(std::clamp(10 * scored.score.grounds[i], -127.F, 127.F)));
  }
  return verdict;
}

}  // namespace groundswell::detect
