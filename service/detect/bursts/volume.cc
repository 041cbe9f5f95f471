#include "detect/bursts/volume.h"

#include <algorithm>
#include <cmath>

#include "detect/bursts/columns.h"
#include "detect/bursts/voices.h"

namespace groundswell::detect::bursts {
namespace {

constexpr double kHour = 3600;
constexpr double kMemory = 7 * 24 * kHour;
constexpr double kAfterglowRuns = 4;
constexpr double kVolumeDrift = 2;
// A run starts above the first multiple of the mean rate. Once told, it lasts down to the second.
constexpr double kStartsAbove = 4;
constexpr double kLastsAbove = 2;
// The cumulative sum is capped at these posts or at the drain of these seconds, whichever is more.
constexpr double kMostExcess = 8;
constexpr double kGraceSeconds = 900;
// A longer silence, in mean gaps, is an outage and says no more about the usual rate.
constexpr double kLongestSilence = 10;
constexpr double kLargeRise = 3;
constexpr double kFewestVoices = 5;
constexpr double kStoryShare = 0.25;  // Of a run, from which the story is the event.
constexpr double kPauseSeconds = 60;

}  // namespace

// A run that has been told, or has outlasted all before it, counts too: it may be the new normal.
double Volume::MeanRate() const {
  Rate rate = Before();
  if (covered_ || run_.span > before_.span) rate += run_;
  return (rate.count + 1) / std::max(rate.span, 1.0);
}

void Volume::EndRun() {
  const double usual = kStartsAbove * Before().Mean() * run_.span;
  const double bulk = covered_ ? std::max(run_.count - usual, 0.0) : 0;
  if (afterglow_.count > 0) afterglow_.count *= std::exp(-run_.span / afterglow_.span);
  if (bulk > 0) {
    afterglow_.count += bulk;
    const double lasts = std::clamp(kAfterglowRuns * run_.span, kHour, kMemory);
    afterglow_.span = std::lerp(afterglow_.span, lasts, bulk / afterglow_.count);
  }
  const double kept = std::exp(-run_.span / kMemory);
  before_ = {before_.count * kept + run_.count - bulk, before_.span * kept + run_.span};
  run_ = {};
  excess_ = 0;
  covered_ = false;
}

Burst Volume::End(AlertState state, const Baseline& baseline) {
  Burst burst = Describe(state, baseline);
  topic_ = kNoTopic;
  witnesses_ = Witnesses(cap_);
  return burst;
}

std::optional<Burst> Volume::Advance(const Scene& scene, TopicIds& topic_ids) {
  const bool anew = !begun_ || scene.now - now_ > Rhythm::kMemory;
  const double seconds = anew ? 0 : ToSeconds(scene.now - now_);
  begun_ = true;
  now_ = scene.now;

  const double drain = (covered_ ? kLastsAbove : kStartsAbove) * MeanRate();
  excess_ = std::min(excess_, std::max(kMostExcess, drain * kGraceSeconds)) - drain * seconds;
  const double mean_gap = (before_.span + run_.span + kHour) / (before_.count + run_.count + 1);
  run_.span += std::min(seconds, kLongestSilence * mean_gap);
  std::optional<Burst> ending;
  if (excess_ <= 0 || anew) {
    if (active()) ending = End(AlertState::kResolved, scene.baseline);
    EndRun();
    if (anew) before_ = afterglow_ = {};
    onset_ = {scene.now, scene.window.newest() + 1 - static_cast<PostIndex>(scene.new_posts)};
  }
  run_.count += static_cast<double>(scene.new_posts);
  excess_ += static_cast<double>(scene.new_posts);

  if (active()) return Escalate(scene, seconds);
  if (ending || covered_ || scene.new_posts == 0) return ending;
  return Fire(scene, topic_ids);
}

std::optional<Burst> Volume::Fire(const Scene& scene, TopicIds& topic_ids) {
  // A slice's posts arrive together, so a run is taken to be at least a second long.
  const Rate run{run_.count - 1, run_.span + 1};
  const double surprise = Surprise(run, {Before().count + 1, before_.span}, kVolumeDrift);
  if (surprise < scene.threshold) return std::nullopt;
  const double habit = scene.rhythm.UsualPosts(onset_.time, scene.now);
  const double hours = Rhythm::HourOf(scene.now) - Rhythm::HourOf(onset_.time) + 1;
  if (habit > kLastsAbove * Before().Mean() * hours * kHour &&
      !Rhythm::Exceeds(run_.count, habit)) {
    return std::nullopt;
  }

  const Window& window = scene.window;
  const PostIndex from = std::max(onset_.at, window.oldest());
  Voices voices;
  double posts = 0;
  double in_stories = 0;
  for (PostIndex at = window.newest(); at >= from && posts < 2 * Witnesses::kLatest; --at) {
    posts += 1;
    in_stories += window.At(at).story != kNoTopic ? 1 : 0;
    if (!window.At(at).erased) voices.Add(window.At(at).source, window.Terms(at));
  }
  if (voices.weight() < kFewestVoices) return std::nullopt;
  covered_ = in_stories >= kStoryShare * posts;
  // As for a cluster, only the independent share of the posts is evidence.
  score_ = surprise * voices.weight() / posts;
  const double by_authors =
      Surprise({run.count * voices.authors() / posts, run.span}, Before(), kVolumeDrift);
  if (covered_ || std::min(score_, by_authors) < scene.threshold) return std::nullopt;

  covered_ = true;
  topic_ = topic_ids.Next();
  usual_rate_ = std::max(Before().Mean(), habit / (hours * kHour));
  fired_at_ = window.newest();
  peak_ = run;
  latest_ = {};
  for (PostIndex at = from; at <= window.newest(); ++at) witnesses_.Add(at, window);
  return Describe(AlertState::kFiring, scene.baseline);
}

std::optional<Burst> Volume::Escalate(const Scene& scene, double seconds) {
  const Window& window = scene.window;
  latest_.span += seconds;
  const PostIndex first_new = window.newest() + 1 - static_cast<PostIndex>(scene.new_posts);
  for (PostIndex at = std::max(first_new, window.oldest()); at <= window.newest(); ++at) {
    latest_.count += witnesses_.Add(at, window) ? 1 : 0;
  }
  latest_.count += static_cast<double>(std::max<PostIndex>(window.oldest() - first_new, 0));
  if (latest_.count < Witnesses::kLatest || latest_.span < kPauseSeconds) return std::nullopt;
  const Rate latest = std::exchange(latest_, {});
  const double rise = Surprise(latest, peak_, kLargeRise);
  if (rise < scene.threshold) return std::nullopt;
  peak_ = latest;
  score_ = std::max(score_, rise);
  return Describe(AlertState::kEscalated, scene.baseline);
}

std::optional<Burst> Volume::Erase(const Erasure& erasure, const Baseline& baseline) {
  if (!witnesses_.Erase(erasure) || !witnesses_.TooFew()) return std::nullopt;
  return End(AlertState::kRetracted, baseline);
}

Burst Volume::Describe(AlertState state, const Baseline& baseline) const {
  Burst burst{.topic = topic_, .state = state, .volume = true};
  witnesses_.Describe(baseline, burst);
  burst.evidence.started = onset_.time;
  burst.evidence.score = score_;
  burst.evidence.expected_authors = usual_rate_ * run_.span;
  return burst;
}

double Volume::WarmUp() const { return std::min(1.0, (before_.span + run_.span) / (6 * kHour)); }

void Volume::Save(proto::BurstVolume& saved) const {
  saved.set_begun(begun_);
  saved.set_now(ToMillis(now_));
  SaveRate(before_, *saved.mutable_before());
  SaveRate(afterglow_, *saved.mutable_afterglow());
  SaveRate(run_, *saved.mutable_run());
  saved.set_excess(excess_);
  saved.set_onset_time(ToMillis(onset_.time));
  saved.set_onset(onset_.at);
  saved.set_covered(covered_);
  saved.set_topic(topic_.value);
  witnesses_.Save(*saved.mutable_witnesses());
  saved.set_score(score_);
  saved.set_usual_rate(usual_rate_);
  saved.set_fired_at(fired_at_);
  SaveRate(peak_, *saved.mutable_peak());
  SaveRate(latest_, *saved.mutable_latest());
}

bool Volume::Restore(const proto::BurstVolume& saved, std::size_t term_ids) {
  begun_ = saved.begun();
  now_ = FromMillis(saved.now());
  before_ = RestoreRate(saved.before());
  afterglow_ = RestoreRate(saved.afterglow());
  run_ = RestoreRate(saved.run());
  excess_ = saved.excess();
  onset_ = {FromMillis(saved.onset_time()), saved.onset()};
  covered_ = saved.covered();
  topic_ = {saved.topic()};
  score_ = saved.score();
  usual_rate_ = saved.usual_rate();
  fired_at_ = saved.fired_at();
  peak_ = RestoreRate(saved.peak());
  latest_ = RestoreRate(saved.latest());
  return witnesses_.Restore(saved.witnesses(), term_ids);
}

}  // namespace groundswell::detect::bursts
