#include "detect/volume.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "detect/columns.h"

namespace groundswell::detect {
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
constexpr double kMajorRise = 10;

// In nats. It grows with the number of chances that a steady watch has to pass it.
double Threshold(const Volume::Step& step) {
  return (2.25 + std::log(std::max(step.scene.baseline.posts(), 1000.0))) /
         std::pow(step.sensitivity, 0.3);
}

// The post from which the rest came clearly faster, or else the first.
PostIndex SpeedUp(const Portrait& portrait, const Scene& scene) {
  const auto age = [&](std::size_t member) {
    return ToSeconds(scene.now - scene.window.At(portrait.members[member].at).source.time) + 1;
  };
  const std::size_t last = portrait.members.size() - 1;
  std::size_t from = last;
  double most = kParameters.gate;
  for (std::size_t each = kParameters.fewest_authors - 1; each < last; ++each) {
    const double surprise = Surprise({static_cast<double>(each), age(each)},
                                     {static_cast<double>(last - each), age(last) - age(each)}, 2);
    if (surprise <= most) continue;
    most = surprise;
    from = each;
  }
  return portrait.members[from].at;
}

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

Burst Volume::End(AlertState state) {
  Burst burst = Describe(state);
  topic_ = kNoTopic;
  witnesses_ = {};
  account_ = {};
  return burst;
}

std::optional<Burst> Volume::Advance(const Step& step, TopicIds& topic_ids) {
  const bool anew = !begun_ || step.steady - now_ > Rhythm::kMemory;
  const double seconds = anew ? 0 : std::max(ToSeconds(step.steady - now_), 0.0);
  const double writing = std::min(step.seconds, seconds);
  const double pause = seconds - writing;
  begun_ = true;
  now_ = std::max(now_, step.steady);

  const double drain = (covered_ ? kLastsAbove : kStartsAbove) * MeanRate();
  excess_ = std::min(excess_, std::max(kMostExcess, drain * kGraceSeconds)) - drain * pause;
  const double mean_gap = (before_.span + run_.span + kHour) / (before_.count + run_.count + 1);
  run_.span += std::min(pause, kLongestSilence * mean_gap);
  std::optional<Burst> ending;
  if (excess_ <= 0 || anew) {
    if (active()) ending = End(AlertState::kResolved);
    EndRun();
    if (anew) before_ = afterglow_ = {};
    onset_ = step.scene.now;
    onset_at_ = step.scene.window.newest() + 1 - static_cast<PostIndex>(step.new_posts);
  }
  run_ += {static_cast<double>(step.new_posts), writing};
  excess_ += static_cast<double>(step.new_posts) - drain * writing;

  if (active()) return Escalate(step, seconds);
  if (ending || covered_ || step.new_posts == 0) return ending;
  return Fire(step, topic_ids);
}

std::optional<Portrait> Volume::Portray(const Step& step, PostIndex from) {
  const Window& window = step.scene.window;
  from =
      std::max({from, window.oldest(), window.newest() - 4 * PostIndex{kParameters.most_authors}});
  std::vector<PostIndex> posts;
  Witnesses seen;
  for (PostIndex at = window.newest(); at >= from && posts.size() < kParameters.most_authors;
       --at) {
    const Source& source = window.At(at).source;
    if (!step.is_void(source) && seen.Add(source, kParameters.most_authors)) posts.push_back(at);
  }
  if (posts.empty()) return std::nullopt;
  return MakePortrait(posts, window, step.scene.baseline, step.scene.vocabulary);
}

void Volume::Tell(const Step& step, const Portrait& whole, double surprise) {
  const Portrait portrait = Portray(step, SpeedUp(whole, step.scene)).value_or(whole);
  account_ = Account::Of(portrait, step.scene.window);
  // The watch's own word is in all its posts, and so never stands out among them.
  account_.core.insert(account_.core.begin(), portrait.ever_present.begin(),
                       portrait.ever_present.end());
  for (CoreClue& core : std::span(account_.core).first(portrait.ever_present.size()))
    core.weight = portrait.core.empty() ? 1 : portrait.core.front().weight;
  account_.evidence.score = surprise;
  account_.evidence.confidence = 1 / (1 + std::exp((Threshold(step) - surprise) / 2));
  const bool is_large = witnesses_.authors() >= kParameters.crowd_voices.restless;
  if (is_large && peak_.Mean() >= kMajorRise * usual_rate_)
    account_.evidence.severity = Severity::kMajor;
}

std::optional<Burst> Volume::Fire(const Step& step, TopicIds& topic_ids) {
  // A slice's posts arrive together, so a run is taken to be at least a second long.
  const Rate run{run_.count - 1, run_.span + 1};
  const double surprise = Surprise(run, {Before().count + 1, before_.span}, kVolumeDrift);
  if (surprise < Threshold(step)) return std::nullopt;

  const double habit = step.rhythm.UsualPosts(onset_, step.scene.now);
  const double hours = Rhythm::HourOf(step.scene.now) - Rhythm::HourOf(onset_) + 1;
  if (habit > kLastsAbove * Before().Mean() * hours * kHour && !Rhythm::Exceeds(run_.count, habit))
    return std::nullopt;

  const Window& window = step.scene.window;
  const std::optional<Portrait> portrait = Portray(step, onset_at_);
  if (!portrait || portrait->voices < kFewestVoices) return std::nullopt;
  const auto is_in_story = [&window](const auto& member) {
    return window.At(member.at).development != 0;
  };
  covered_ = std::ranges::count_if(portrait->members, is_in_story) >=
             kStoryShare * portrait->members.size();
  // Only the independent share of the posts is evidence.
  const auto posts = static_cast<double>(window.newest() + 1 - portrait->members.back().at);
  const double score = surprise * portrait->voices / posts;
  const double by_authors =
      Surprise({run.count * portrait->members.size() / posts, run.span}, Before(), kVolumeDrift);
  if (covered_ || std::min(score, by_authors) < Threshold(step)) return std::nullopt;

  covered_ = true;
  topic_ = topic_ids.Next();
  usual_rate_ = std::max(Before().Mean(), habit / (hours * kHour));
  fired_at_ = window.newest();
  fired_ = step.scene.now;
  peak_ = run;
  latest_ = {};
  for (PostIndex at = std::max(onset_at_, window.oldest()); at <= window.newest(); ++at) {
    const Source& source = window.At(at).source;
    if (!step.is_void(source)) witnesses_.Add(source, step.most_witnesses);
  }
  Tell(step, *portrait, score);
  return Describe(AlertState::kFiring);
}

std::optional<Burst> Volume::Escalate(const Step& step, double seconds) {
  const Window& window = step.scene.window;
  latest_.span += seconds;
  const PostIndex first_new = window.newest() + 1 - static_cast<PostIndex>(step.new_posts);
  for (PostIndex at = std::max(first_new, window.oldest()); at <= window.newest(); ++at)
    latest_.count += witnesses_.Add(window.At(at).source, step.most_witnesses) ? 1 : 0;
  latest_.count += static_cast<double>(std::max<PostIndex>(window.oldest() - first_new, 0));
  if (latest_.count < kParameters.most_authors || latest_.span < kPauseSeconds) return std::nullopt;

  const Rate latest = std::exchange(latest_, {});
  const double rise = Surprise(latest, peak_, kLargeRise);
  const auto portrait = rise < Threshold(step) ? std::nullopt : Portray(step, onset_at_);
  if (!portrait) return std::nullopt;
  peak_ = latest;
  Tell(step, *portrait, std::max(account_.evidence.score, rise));
  return Describe(AlertState::kEscalated);
}

std::optional<Burst> Volume::Erase(std::span<const Erasure> erasures) {
  account_.Erase(erasures);
  if (!witnesses_.Erase(erasures) || witnesses_.held().size() >= kParameters.fewest_authors)
    return std::nullopt;
  return End(AlertState::kRetracted);
}

Burst Volume::Describe(AlertState state) const {
  Burst burst = account_.ToBurst(topic_, state, witnesses_);
  burst.volume = true;
  burst.earliest.clear();
  for (const Source& source : witnesses_.held() | std::views::take(3))
    burst.earliest.push_back(source.seq);
  burst.evidence.started = onset_;
  burst.evidence.authors = witnesses_.authors();
  burst.evidence.expected_authors = usual_rate_ * run_.span;
  return burst;
}

double Volume::WarmUp() const { return std::min(1.0, (before_.span + run_.span) / (6 * kHour)); }

void Volume::Save(proto::Volume& saved) const {
  saved.set_begun(begun_);
  saved.set_now(ToMillis(now_));
  SaveRate(before_, *saved.mutable_before());
  SaveRate(afterglow_, *saved.mutable_afterglow());
  SaveRate(run_, *saved.mutable_run());
  saved.set_excess(excess_);
  saved.set_onset_time(ToMillis(onset_));
  saved.set_onset(onset_at_);
  saved.set_covered(covered_);
  saved.set_topic(topic_.value);
  witnesses_.Save(*saved.mutable_witnesses());
  account_.Save(*saved.mutable_account());
  saved.set_usual_rate(usual_rate_);
  saved.set_fired_at(fired_at_);
  saved.set_fired(ToMillis(fired_));
  SaveRate(peak_, *saved.mutable_peak());
  SaveRate(latest_, *saved.mutable_latest());
}

bool Volume::Restore(const proto::Volume& saved, std::size_t term_ids) {
  begun_ = saved.begun();
  now_ = FromMillis(saved.now());
  before_ = RestoreRate(saved.before());
  afterglow_ = RestoreRate(saved.afterglow());
  run_ = RestoreRate(saved.run());
  excess_ = saved.excess();
  onset_ = FromMillis(saved.onset_time());
  onset_at_ = saved.onset();
  covered_ = saved.covered();
  topic_ = {saved.topic()};
  usual_rate_ = saved.usual_rate();
  fired_at_ = saved.fired_at();
  fired_ = FromMillis(saved.fired());
  peak_ = RestoreRate(saved.peak());
  latest_ = RestoreRate(saved.latest());
  return witnesses_.Restore(saved.witnesses()) && account_.Restore(saved.account(), term_ids);
}

}  // namespace groundswell::detect
