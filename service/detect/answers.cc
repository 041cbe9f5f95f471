#include "detect/burst_detector.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace groundswell::detect {
namespace {

// Explain counts posts, and looks for a decision, this far back from the time asked about.
constexpr Duration kExplainedSpan = std::chrono::hours(1);
constexpr Duration kStall = std::chrono::minutes(5);  // A story so long silent is listed last.
constexpr double kWarmPosts = 1000;
constexpr PostIndex kSharePosts = 4096;  // A story's share is of so many of the latest.

}  // namespace

std::vector<Burst> BurstDetector::Active() const {
  std::vector<Burst> active;
  for (const Story& story : stories_.open()) {
    if (!story.silent)
      active.push_back(stories_.Describe(story, AlertState::kFiring, window_.newest()));
  }
  if (volume_ && volume_->active()) active.push_back(volume_->Describe(AlertState::kFiring));
  std::ranges::sort(active, {}, [this](const Burst& burst) {
    const Story* const story = stories_.Find(burst.topic);
    const bool has_stalled = story != nullptr && now_ - story->last_post > kStall;
    return std::tuple(has_stalled, -burst.evidence.score, burst.topic);
  });
  return active;
}

bool BurstDetector::HasActive() const {
  return !std::ranges::all_of(stories_.open(), &Story::silent) || (volume_ && volume_->active());
}

std::vector<Topic> BurstDetector::Topics(std::size_t limit) const {
  std::vector<Topic> topics;
  if (!HasActive()) return topics;
  const PostIndex from = std::max(window_.oldest(), window_.newest() - kSharePosts + 1);
  absl::flat_hash_map<TopicId, double> recent;
  for (PostIndex at = from; at <= window_.newest(); ++at) {
    if (const Development* const taker = stories_.Find(window_.At(at).development))
      recent[taker->story] += 1;
  }
  for (Burst& burst : Active()) {
    if (topics.size() == limit) break;
    if (burst.terms.empty()) continue;
    const Story* const story = stories_.Find(burst.topic);
    const Witnesses& witnesses = story == nullptr ? volume_->witnesses() : story->witnesses;
    topics.push_back(
        {.id = burst.topic,
         .terms = std::move(burst.terms),
         .share =
             Rate{recent[burst.topic], static_cast<double>(window_.newest() - from + 1)}.Mean(),
         .posts = story == nullptr ? burst.evidence.authors : story->posts,
         .born = burst.evidence.started,
         .last_post = witnesses.held().empty()
                          ? now_
                          : std::ranges::max(witnesses.held(), {}, &Source::time).time,
         .examples = std::move(burst.typical)});
  }
  return topics;
}

std::vector<TopicWeight> BurstDetector::Infer(std::span<const TermId> terms) const {
  std::vector<Use> uses;
  for (const TermId term : terms) uses.push_back({context_.vocabulary.ClueOf(term)});
  std::vector<TopicWeight> fits;
  double total = 1;  // The odds of belonging to none.
  for (const Story& story : stories_.open()) {
    double log_odds = 0;
    for (const Development& each : stories_.developments()) {
      if (each.story == story.topic && !story.silent)
        log_odds = std::max(log_odds, Stories::Odds(each, uses, window_.newest()));
    }
    if (log_odds == 0) continue;
    // The cap keeps the sum finite, and clear of 1 after rounding.
    total += fits.emplace_back(TopicWeight{story.topic, std::exp(std::min(log_odds, 20.0))}).weight;
  }
  for (TopicWeight& fit : fits) fit.weight /= total;
  std::ranges::sort(fits, {}, [](TopicWeight fit) { return std::pair(-fit.weight, fit.topic); });
  return fits;
}

void BurstDetector::CiteWitnesses(std::vector<PostSeq>& posts) const {
  const auto cite = [&posts](const Witnesses& witnesses) {
    for (const Source& source : witnesses.held()) posts.push_back(source.seq);
  };
  for (const Story& story : stories_.open()) cite(story.witnesses);
  if (volume_) cite(volume_->witnesses());
}

// A watch's window reaches far back in the feed, and is small, so all of it is kept.
void BurstDetector::CitePosts(std::vector<PostSeq>& posts) const {
  constexpr PostIndex kMostOfWatch = 1024;
  posts.insert(posts.end(), promising_.begin(), promising_.end());
  CiteWitnesses(posts);
  for (const Development& each : stories_.developments()) {
    if (stories_.Find(each.story) != nullptr) each.account.CitePosts(posts);
  }
  if (!volume_) return;
  volume_->account().CitePosts(posts);
  for (PostIndex at = std::max(window_.oldest(), window_.newest() - kMostOfWatch);
       at <= window_.newest(); ++at) {
    posts.push_back(window_.At(at).source.seq);
  }
}

std::vector<Gauge> BurstDetector::Gauges() const {
  std::size_t witnesses = 0;
  for (const Story& story : stories_.open()) witnesses += story.witnesses.held().size();
  return {{"window_bytes", window_.bytes(), limits_.window_bytes},
          {"terms", baseline_.size(), limits_.clues},
          {"stories", stories_.open().size(), limits_.developments},
          {"developments", stories_.developments().size(), limits_.developments},
          {"story_posts", witnesses, limits_.developments * limits_.witnesses},
          {"starters", starters_.size(), limits_.author_cells / 8},
          {"rhythm_hours", rhythm_.size(), Rhythm::kMemory.count()},
          {"verdicts", verdicts_.size(), limits_.verdicts}};
}

double BurstDetector::WarmUp() const {
  const double by_posts = std::min(baseline_.posts() / kWarmPosts, 1.0);
  // A quiet watch may never see many posts, and has a baseline all the same.
  return volume_ ? std::max(by_posts, volume_->WarmUp()) : by_posts;
}

TopicId BurstDetector::StoryOf(std::span<const PostSeq> posts, Time since) const {
  std::vector<TopicId> takers;
  for (const PostSeq post : posts) {
    const PostIndex at = window_.IndexOf(post);
    if (at == 0) continue;
    const Development* const taker = stories_.Find(window_.At(at).development);
    const Story* const story = taker == nullptr ? nullptr : stories_.Find(taker->story);
    if (story != nullptr && !story->silent && taker->told >= since) {
      takers.push_back(story->topic);
    } else if (volume_ && volume_->Holds(at, since)) {
      takers.push_back(volume_->topic());
    }
  }
  for (const TopicId topic : takers) {
    if (2 * std::ranges::count(takers, topic) >= std::ssize(posts)) return topic;
  }
  return kNoTopic;
}

// The clue's uses in the span up to `at`, and the story that took most of them, if any did.
Explanation BurstDetector::Recount(Clue clue, Time at) const {
  const auto all = std::views::iota(window_.oldest(), window_.newest() + 1);
  const auto first_after = [&](Time time) {
    const auto time_of = [this](PostIndex each) { return window_.At(each).source.time; };
    const auto later = std::ranges::upper_bound(all, time, {}, time_of);
    return later == all.end() ? window_.newest() + 1 : *later;
  };
  const PostIndex begin = first_after(at - kExplainedSpan);
  const PostIndex end = std::max(first_after(at), begin);
  if (end == window_.oldest() && window_.oldest() > 1) return {.rule = Rule::kForgotten};

  Explanation::Counts counts{
      .from = begin < end ? window_.At(begin).source.time : at - kExplainedSpan, .to = at};
  absl::flat_hash_set<AuthorKey> authors;
  std::map<TopicId, std::uint32_t> by_story;
  double since = 0;
  for (PostIndex post = begin; post <= window_.newest(); ++post) {
    if (window_.Find(post, clue) == nullptr) continue;
    since += 1;
    const Source& source = window_.At(post).source;
    if (post >= end || IsGone(source)) continue;
    ++counts.posts;
    authors.insert(source.author);
    if (const Development* const taker = stories_.Find(window_.At(post).development))
      ++by_story[taker->story];
  }
  counts.authors = authors.size();
  // If the span is all that it has seen, the span is the baseline.
  const auto span = static_cast<double>(window_.newest() + 1 - begin);
  const Rate usual =
      baseline_.Before(clue, baseline_.posts() >= 2 * span ? Rate{since, span} : Rate{});
  counts.baseline_share = static_cast<float>(usual.Mean());
  counts.expected_authors = static_cast<float>(usual.Mean() * static_cast<double>(end - begin));

  for (const auto& [story, posts] : by_story) {
    if (2 * posts > counts.posts) return {Rule::kPartOfStory, counts, {}, story};
  }
  if (counts.posts == 0) return {Rule::kNotSeen, counts};
  if (counts.authors < kParameters.fewest_authors) return {Rule::kTooFewAuthors, counts};
  if (counts.authors <= 2 * counts.expected_authors) return {Rule::kUsualRate, counts};
  return {at < verdicts_.complete_from() ? Rule::kForgotten : Rule::kNotSuspected, counts};
}

Explanation BurstDetector::Explain(Clue clue, Time at) const {
  const Verdict* const verdict = verdicts_.Find(clue, at - kExplainedSpan, at);
  if (verdict != nullptr && (verdict->topic != kNoTopic || verdict->rule == Rule::kUsualRhythm))
    return verdict->ToExplanation();
  Explanation counted = Recount(clue, at);
  // A common word now and then comes twice in a row.
  const bool stands = verdict == nullptr || counted.topic != kNoTopic ||
                      (counted.rule == Rule::kUsualRate && verdict->rule == Rule::kTooFewAuthors);
  return stands ? counted : verdict->ToExplanation();
}

std::vector<std::string_view> FeatureNames() {
  std::vector<std::string_view> names;
  names.reserve(kFeatures.size());
  for (const FeatureInfo& feature : kFeatures) names.push_back(feature.name);
  return names;
}

}  // namespace groundswell::detect
