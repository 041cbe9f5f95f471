#include "detect/bursts/burst_detector.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cmath>

#include "detect/bursts/kin.h"
#include "detect/bursts/stories.h"
#include "detect/bursts/voices.h"

namespace groundswell::detect::bursts {
namespace {

// The threshold, in nats, is this margin over the log of the posts in the baseline: the longer the
// feed, the more chances there have been for a fluke.
constexpr double kMargin = 2.25;
constexpr double kFewestPosts = 300;
constexpr double kSensitivityPower = 0.3;  // 10 halves the threshold, and 0.1 doubles it.
// News is about names, so one is about e times as likely to burst as another word.
constexpr double kNameOdds = 1;

constexpr float kSuspectHeat = 2.8F;  // Three uses in quick succession.
// A cluster's posts are read from the first share of the threshold, and from the second it can
// join a story or make one hot again. The gap to 1 is what keeps alerts from flapping.
constexpr double kReadAt = 0.6;
constexpr double kJoinAt = 0.7;
// A cluster that is held back but grows this strong is told as an escalation, so it is not lost.
constexpr double kAngleAt = 2;
constexpr double kAngleVoices = 12;
constexpr double kHabitLift = 2;

Rhythm::Key KeyOf(TermId term, const text::Vocabulary& vocabulary) {
  return static_cast<Rhythm::Key>(vocabulary.HashOf(term).value);
}

}  // namespace

double BurstDetector::CalmThreshold() const {
  return (kMargin + std::log(std::max(baseline_.posts(), kFewestPosts))) /
         std::pow(sensitivity_, kSensitivityPower);
}

void BurstDetector::Learn(const Slice& slice, Outcome& outcome) {
  if (!slice.posts.empty()) baseline_.Prefetch(slice.posts.front().terms);
  const Duration silence = slice.time - now_;
  AdvanceClock(slice.time);
  // Before the posts, so that those after a long silence do not join a story that is over.
  EndStories(AlertState::kResolved, outcome,
             [&](const Story& story) { return story.IsOver(Now(), slice.posts.empty()); });
  baseline_.Lapse(silence);
  const PostIndex before = window_.newest();
  for (std::size_t i = 0; i < slice.posts.size(); ++i) {
    if (i + 1 < slice.posts.size()) baseline_.Prefetch(slice.posts[i + 1].terms);
    outcome.assignments.push_back(Read(slice.posts[i], outcome));
  }
  Review(window_.newest() - before, outcome);
}

void BurstDetector::AdvanceClock(Time now) {
  if (baseline_.posts() == 0 && now_ == Time{}) verdicts_.Begin(now);
  if (Rhythm::HourOf(now) != Rhythm::HourOf(now_) && baseline_.hour_posts() > 0) {
    const double posts = baseline_.hour_posts();
    std::vector<Rhythm::Count> counts;
    for (const auto& [term, uses] : baseline_.TakeHour(limits_.hour_terms)) {
      counts.push_back({KeyOf(term, context_.vocabulary), uses});
    }
    rhythm_.Record(Rhythm::HourOf(now_), posts, std::move(counts));
  }
  now_ = now;
  baseline_.Age(Now());
  window_.Expire(now_);
}

TopicId BurstDetector::Read(const SlicePost& post, Outcome& outcome) {
  if (!flood_gate_.Admits(post.author)) return kNoTopic;
  const auto written = post.terms.first(std::min(post.terms.size(), Window::kMaxTerms));
  terms_.assign(written.begin(), written.end());
  for (const TermId term : written) {
    const Baseline::Row* row = baseline_.Find(term);
    if (row == nullptr || row->tag) AppendParts(term, context_.vocabulary, terms_);
  }
  terms_.resize(std::min(terms_.size(), Window::kMaxTerms));
  if (post.backfill) {
    baseline_.Teach(window_.newest(), terms_);
    return kNoTopic;
  }

  const PostIndex at = window_.newest() + 1;
  Story* story = StoryOfPost(stories_, terms_, at);
  Count(post, story != nullptr);
  window_.Add({post.seq, post.key, post.author, post.time, post.repost}, terms_, written.size(),
              gaps_);
  if (story != nullptr) story->Join(now_, window_, baseline_);
  for (const TermId suspect : suspects_) {
    if (window_.At(at).story == kNoTopic) Examine(suspect, outcome);
  }
  return window_.At(at).story;
}

void BurstDetector::Count(const SlicePost& post, bool in_story) {
  const auto at = static_cast<std::uint32_t>(window_.newest() + 1);
  const auto author = static_cast<std::uint16_t>(post.author.value);
  baseline_.AddPost(window_.newest(), terms_.size(), in_story);
  gaps_.resize(terms_.size());
  suspects_.clear();
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    Baseline::Row& row = baseline_.Touch(terms_[i]);
    const std::uint32_t gap = at - row.last;
    const bool near = row.last != 0 && gap <= limits_.window_posts;
    gaps_[i] = near ? gap : 0;
    // An account that repeats a term can neither raise suspicion nor bend the baseline.
    if (near && row.author == author) continue;
    if (!near) row.heat = 0;
    if (!in_story) baseline_.NoteGap(row, gap);
    baseline_.Use(terms_[i], row, gap);
    row.last = at;
    row.author = author;
    if (row.heat >= kSuspectHeat) suspects_.push_back(terms_[i]);
  }
}

void BurstDetector::Examine(TermId suspect, Outcome& outcome) {
  Baseline::Row& row = *baseline_.Find(suspect);
  if (row.rest > 0) {
    --row.rest;
    return;
  }
  Cluster cluster = FindOnset(suspect, window_, baseline_);
  // One more use changes little in a long run, so the cost of looking stays in step with the uses.
  row.rest = static_cast<std::uint8_t>(cluster.uses.count / 12);
  if (cluster.score == 0) return;
  const double threshold = Threshold();
  if (cluster.score < kReadAt * threshold) return;
  Weigh(cluster, window_, baseline_);
  if (IsWarm() && absl::ascii_isupper(context_.vocabulary.Spelling(suspect).front())) {
    cluster.score += kNameOdds;
  }
  Explanation counts{.from = window_.At(cluster.onset).source.time,
                     .to = now_,
                     .posts = static_cast<std::uint32_t>(
                         std::max<double>(cluster.uses.count, std::ssize(cluster.posts))),
                     .authors = static_cast<std::uint32_t>(std::lround(cluster.voices)),
                     .baseline_share = cluster.before.Mean(),
                     .expected_authors = cluster.before.Mean() * cluster.uses.span,
                     .score = cluster.score,
                     .threshold = threshold};
  const Rule rule = Judge(cluster, counts.topic, outcome);
  verdicts_.Add(context_.vocabulary.HashOf(suspect), rule, counts);
}

Rule BurstDetector::Judge(const Cluster& cluster, TopicId& topic, Outcome& outcome) {
  const double threshold = Threshold();
  if (cluster.posts.size() < Voices::kFewest) return Rule::kTooFewAuthors;
  const bool copied = 2 * cluster.voices <= static_cast<double>(cluster.posts.size());
  const Rule too_weak = copied ? Rule::kCopies : Rule::kBelowThreshold;
  if (cluster.voices < Voices::kFewest) return Rule::kCopies;
  if (cluster.score < kJoinAt * threshold) return too_weak;

  if (const auto [story, certain] =
          StoryOfCluster(stories_, cluster, window_, baseline_, context_.vocabulary);
      story != nullptr) {
    topic = story->id();
    if (!certain) return HoldBack(cluster, *story, outcome);
    story->Absorb(cluster, now_, window_, baseline_);
    return Rule::kPartOfStory;
  }
  if (cluster.score < threshold) return too_weak;
  // Early on, most words are new, and three posts that share a few of them prove little.
  if (!IsWarm() && cluster.voices < Voices::kFewest + 1) return Rule::kWarmingUp;

  // The suspect may be a side word of posts that are really about another term.
  const TermId lead = LeadingTerm(cluster.posts, window_, baseline_);
  if (const Story* story = StoryOfWider(lead, cluster)) {
    topic = story->id();
    return Rule::kNearStory;
  }
  if (IsHabit(cluster.suspect, cluster) || IsHabit(lead, cluster)) return Rule::kUsualRhythm;
  if (!MakeRoom(outcome)) return Rule::kTooManyStories;

  const bool told = volume_ && volume_->Tells(cluster.onset);
  topic = told ? volume_->topic() : context_.topic_ids.Next();
  stories_.emplace_back(topic, told, limits_).Absorb(cluster, now_, window_, baseline_);
  return told ? Rule::kPartOfVolume : Rule::kFired;
}

Rule BurstDetector::HoldBack(const Cluster& cluster, Story& story, Outcome& outcome) {
  if (cluster.score < kAngleAt * Threshold() || cluster.voices < kAngleVoices) {
    return Rule::kNearStory;
  }
  const TermId lead = LeadingTerm(cluster.posts, window_, baseline_);
  auto burst = story.TellAngle(cluster, lead, Now(), window_, baseline_);
  if (!burst) return Rule::kNearStory;
  Report(*std::move(burst), outcome);
  return Rule::kFired;
}

const Story* BurstDetector::StoryOfWider(TermId lead, const Cluster& cluster) {
  if (lead == cluster.suspect || stories_.empty()) return nullptr;
  Cluster wider = FindOnset(lead, window_, baseline_);
  if (wider.score == 0) return nullptr;
  Weigh(wider, window_, baseline_);
  if (wider.posts.size() <= cluster.posts.size()) return nullptr;
  return StoryOfCluster(stories_, wider, window_, baseline_, context_.vocabulary).story;
}

bool BurstDetector::IsHabit(TermId term, const Cluster& cluster) const {
  const Baseline::Row* row = baseline_.Find(term);
  if (row == nullptr) return false;
  const Rhythm::Key key = KeyOf(term, context_.vocabulary);
  const Rate usual = rhythm_.Usual(key, window_.At(cluster.onset).source.time, now_);
  // A term that is common at all hours has no rhythm, and is judged by its baseline alone.
  if (usual.Mean() <= kHabitLift * baseline_.Before(term, cluster.uses).Mean()) return false;
  // A habit may be bunched within its hour, so the whole hour's count is allowed at any moment. It
  // may also grow with the traffic.
  const auto exceeds = [](Rate seen, Rate habit) {
    return Rhythm::Exceeds(seen.count, std::max(habit.count, habit.Mean() * seen.span));
  };
  return !exceeds(cluster.uses, usual) &&
         !exceeds({static_cast<double>(row->hour_count), baseline_.hour_posts()},
                  rhythm_.Usual(key, now_, now_));
}

bool BurstDetector::MakeRoom(Outcome& outcome) {
  std::size_t held = stories_.size();
  EndStories(AlertState::kResolved, outcome, [&](const Story& story) {
    const bool ends = held >= limits_.stories && !story.IsHot(window_.newest()) && story.told();
    held -= ends ? 1 : 0;
    return ends;
  });
  return held < limits_.stories;
}

void BurstDetector::Review(std::size_t new_posts, Outcome& outcome) {
  if (stories_.empty() && !volume_) return;
  // These tests set a story or a watch against its own past, and allow for more drift instead.
  const double threshold = CalmThreshold();
  for (Story& story : stories_) {
    if (auto burst = story.Review(Now(), baseline_, threshold)) Report(*std::move(burst), outcome);
  }
  if (!volume_) return;
  const Volume::Scene scene{now_, new_posts, window_, baseline_, rhythm_, threshold};
  if (auto burst = volume_->Advance(scene, context_.topic_ids)) Report(*std::move(burst), outcome);
}

void BurstDetector::Report(Burst burst, Outcome& outcome) {
  if (burst.state == AlertState::kFiring) {
    outcome.lineage.push_back({.kind = Lineage::Kind::kBorn, .topic = burst.topic});
  } else if (IsEnding(burst.state)) {
    outcome.lineage.push_back({.kind = Lineage::Kind::kEnded, .topic = burst.topic});
  }
  if (!IsEnding(burst.state)) NoteWords(burst);
  outcome.bursts.push_back(std::move(burst));
}

// Whoever asks why will ask about the words on the alert, whichever of them set it off. A word's
// own counts need not show any rise, so it is given those that the alert was judged by.
void BurstDetector::NoteWords(const Burst& burst) {
  const Evidence& evidence = burst.evidence;
  Rule rule = burst.state == AlertState::kFiring ? Rule::kWordOfStory : Rule::kWordOfEscalation;
  if (burst.volume) rule = Rule::kWordOfVolume;
  // An alert can be told a little after it passed, and the threshold may have crept up since.
  const double threshold =
      std::min(rule == Rule::kWordOfStory ? Threshold() : CalmThreshold(), evidence.score);
  std::uint32_t posts = 0;
  for (PostIndex at = window_.oldest(); at <= window_.newest(); ++at) {
    const Window::Post& post = window_.At(at);
    posts += (burst.volume ? post.source.time >= evidence.started : post.story == burst.topic);
  }
  for (const auto& [term, weight] : burst.terms) {
    const TermHash hash = context_.vocabulary.HashOf(term);
    const auto known = verdicts_.Find(hash, now_, now_);
    if (known && known->topic == burst.topic && known->rule == "fired") continue;
    verdicts_.Add(hash, rule,
                  {.from = evidence.started,
                   .to = now_,
                   .posts = std::max(posts, evidence.authors),
                   .authors = evidence.authors,
                   .baseline_share = Recount(term, now_).baseline_share,
                   .expected_authors = evidence.expected_authors,
                   .score = evidence.score,
                   .threshold = threshold,
                   .topic = burst.topic});
  }
}

template <typename Predicate>
void BurstDetector::EndStories(AlertState state, Outcome& outcome, Predicate ends) {
  for (auto story = stories_.begin(); story != stories_.end();) {
    if (!ends(*story)) {
      ++story;
      continue;
    }
    if (!story->silent()) Report(story->Describe(state, window_.newest(), baseline_), outcome);
    story = stories_.erase(story);
  }
}

void BurstDetector::Erase(std::span<const Erasure> erasures, Outcome& outcome) {
  for (const Erasure& erasure : erasures) {
    window_.Erase(erasure);
    EndStories(AlertState::kRetracted, outcome,
               [&erasure](Story& story) { return story.Erase(erasure); });
    if (!volume_) continue;
    if (auto burst = volume_->Erase(erasure, baseline_)) Report(*std::move(burst), outcome);
  }
}

void BurstDetector::ForgetTerms(std::span<const TermId> terms, Outcome& /*outcome*/) {
  window_.ForgetEvicted(context_.vocabulary);
  baseline_.Forget(terms);
  for (Story& story : stories_) story.Forget(terms);
  if (volume_) volume_->Forget(terms);
}

}  // namespace groundswell::detect::bursts
