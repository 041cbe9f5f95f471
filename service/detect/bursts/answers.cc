// The questions that a BurstDetector answers. None changes it.
#include <algorithm>
#include <cmath>

#include "detect/bursts/burst_detector.h"
#include "detect/bursts/voices.h"

namespace groundswell::detect::bursts {
namespace {

// Explain counts posts, and looks for a decision, this far back from the time asked about.
constexpr Duration kExplainedSpan = std::chrono::hours(1);
constexpr std::size_t kMostVoices = 256;  // Beyond these, Explain scales up what it has read.

}  // namespace

std::vector<Burst> BurstDetector::Active() const {
  std::vector<Burst> active;
  for (const Story& story : stories_) {
    if (story.silent()) continue;
    active.push_back(story.Describe(AlertState::kFiring, window_.newest(), baseline_));
  }
  if (volume_ && volume_->active()) {
    active.push_back(volume_->Describe(AlertState::kFiring, baseline_));
  }
  std::ranges::sort(
      active, {}, [](const Burst& burst) { return std::pair(-burst.evidence.score, burst.topic); });
  return active;
}

bool BurstDetector::HasActive() const {
  return !std::ranges::all_of(stories_, &Story::silent) || (volume_ && volume_->active());
}

std::vector<Topic> BurstDetector::Topics(std::size_t limit) const {
  std::vector<Topic> topics;
  for (Burst& burst : Active()) {
    if (topics.size() == limit) break;
    if (burst.terms.empty()) continue;
    const auto story = std::ranges::find(stories_, burst.topic, &Story::id);
    const Witnesses& witnesses = burst.volume ? volume_->witnesses() : story->witnesses();
    double recent = 0;
    for (PostIndex at = window_.oldest(); at <= window_.newest(); ++at) {
      recent += window_.At(at).story == burst.topic ? 1 : 0;
    }
    topics.push_back({.id = burst.topic,
                      .terms = std::move(burst.terms),
                      .share = Rate{recent, static_cast<double>(window_.size())}.Mean(),
                      .posts = burst.volume ? burst.evidence.authors : story->posts(),
                      .born = burst.evidence.started,
                      .last_post = witnesses.members().back().source.time,
                      .examples = std::move(burst.typical)});
  }
  return topics;
}

std::vector<TopicWeight> BurstDetector::Infer(std::span<const TermId> terms) const {
  std::vector<TopicWeight> fits;
  double total = 1;  // The odds of belonging to none.
  for (const Story& story : stories_) {
    const double log_odds = story.silent() ? 0 : story.profile().Odds(terms);
    if (log_odds <= 0) continue;
    // The cap keeps the sum finite, and clear of 1 after rounding.
    total += fits.emplace_back(TopicWeight{story.id(), std::exp(std::min(log_odds, 20.0))}).weight;
  }
  for (TopicWeight& fit : fits) fit.weight /= total;
  std::ranges::sort(fits, {}, [](TopicWeight fit) { return std::pair(-fit.weight, fit.topic); });
  return fits;
}

void BurstDetector::CitePosts(std::vector<PostSeq>& posts) const {
  for (PostIndex at = window_.oldest(); at <= window_.newest(); ++at) {
    posts.push_back(window_.At(at).source.seq);
  }
  const auto cite = [&posts](const Witnesses& witnesses) {
    for (const Member& member : witnesses.members()) posts.push_back(member.source.seq);
  };
  for (const Story& story : stories_) cite(story.witnesses());
  if (volume_) cite(volume_->witnesses());
}

std::vector<Gauge> BurstDetector::Gauges() const {
  std::size_t story_posts = 0;
  for (const Story& story : stories_) story_posts += story.witnesses().members().size();
  return {{"window_posts", window_.size(), limits_.window_posts},
          {"terms", baseline_.size(), limits_.terms},
          {"stories", stories_.size(), limits_.stories},
          {"story_posts", story_posts, limits_.stories * limits_.story_posts},
          {"rhythm_hours", rhythm_.size(), Rhythm::kMemory.count()},
          {"verdicts", verdicts_.size(), limits_.verdicts}};
}

double BurstDetector::WarmUp() const {
  const double by_posts = baseline_.Warmth();
  // A quiet watch may never see many posts, and has a baseline all the same.
  return volume_ ? std::max(by_posts, volume_->WarmUp()) : by_posts;
}

// The term's uses in the window in the span up to `at`, and the story that most recently took one.
Explanation BurstDetector::Recount(std::optional<TermId> term, Time at) const {
  Explanation counts{.from = at, .to = at, .threshold = Threshold()};
  Voices voices;
  double span = 0;
  double later_uses = 0;
  for (PostIndex position = window_.newest(); position >= window_.oldest(); --position) {
    const Window::Post& post = window_.At(position);
    const auto terms = window_.Terms(position);
    const bool used = term && !post.erased && std::ranges::find(terms, *term) != terms.end();
    later_uses += used && post.source.time > at ? 1 : 0;
    if (post.source.time > at || at - post.source.time > kExplainedSpan) continue;
    span += 1;
    counts.from = std::min(counts.from, post.source.time);
    if (!used) continue;
    if (++counts.posts <= kMostVoices) voices.Add(post.source, terms);
    if (counts.topic == kNoTopic) counts.topic = post.story;
  }
  if (!term) return counts;
  const double unread = std::max(1.0, counts.posts / static_cast<double>(kMostVoices));
  const double authors = voices.weight() * (2 * voices.authors() > kMostVoices ? unread : 1);
  // If the span is all that it has seen, the span is the baseline.
  const bool has_past = baseline_.posts() >= 2 * span;
  const Rate before = baseline_.Before(
      *term, has_past ? Rate{counts.posts + later_uses, span} : Rate{later_uses, 0});
  counts.authors = static_cast<std::uint32_t>(std::lround(authors));
  counts.baseline_share = before.Mean();
  counts.expected_authors = before.Mean() * span;
  counts.score = CountScore(authors, span, before);
  return counts;
}

std::optional<Explanation> BurstDetector::Explain(std::optional<TermId> term, Time at) const {
  if (baseline_.posts() == 0) return Ruled(Rule::kNotSeen, Recount(std::nullopt, at));
  if (at < verdicts_.complete_from()) return std::nullopt;
  at = std::min(at, now_);
  if (term) {
    auto verdict = verdicts_.Find(context_.vocabulary.HashOf(*term), at - kExplainedSpan, at);
    if (verdict) return verdict;
  }
  Explanation counts = Recount(term, at);
  const auto story = std::ranges::find(stories_, counts.topic, &Story::id);
  // A term can pass the threshold with no decision about it: a story's posts are not examined.
  const bool passed = counts.score >= counts.threshold;
  const bool in_core = term && story != stories_.end() && story->profile().InCore(*term);
  if (in_core || (passed && counts.topic != kNoTopic)) return Ruled(Rule::kPartOfStory, counts);
  counts.topic = kNoTopic;
  const bool in_window = window_.oldest() == 1 ||
                         (window_.size() > 0 && at >= window_.At(window_.oldest()).source.time);
  if (term && !in_window) return Ruled(Rule::kNotSuspected, counts);
  if (counts.posts == 0) return Ruled(Rule::kNotSeen, counts);
  if (counts.authors < Voices::kFewest) return Ruled(Rule::kTooFewAuthors, counts);
  if (WarmUp() < 1) return Ruled(Rule::kWarmingUp, counts);
  if (passed) return Ruled(Rule::kNotSuspected, counts);
  return Ruled(counts.score > 0 ? Rule::kBelowThreshold : Rule::kUsualRate, counts);
}

}  // namespace groundswell::detect::bursts
