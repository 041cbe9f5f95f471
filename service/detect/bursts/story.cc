#include "detect/bursts/story.h"

#include <absl/container/btree_map.h>

#include <algorithm>

#include "detect/bursts/columns.h"
#include "detect/bursts/voices.h"

namespace groundswell::detect::bursts {
namespace {

using std::chrono::hours;
using std::chrono::minutes;

// Each post keeps the story hot for this many of its mean gaps, and it can save up the second
// number. So it goes cold at a quarter of its pace, or after a silence of 20 gaps.
constexpr double kGapsPerPost = 4;
constexpr double kMostGaps = 20;
constexpr double kLeastHot = 500;  // Posts of the feed that it can save up, however fast its start.
// A story ends after the first two of these with no post, or after the third in a thin feed.
constexpr Duration kQuiet = minutes(15);
constexpr double kQuietPosts = 3500;
constexpr Duration kLongQuiet = hours(1);

constexpr std::uint64_t kReviewEvery = 8;  // Posts.
constexpr std::uint64_t kPostsBetweenEvents = 16;
constexpr Duration kPause = minutes(2);
constexpr std::size_t kHeadlineTerms = 5;
constexpr std::size_t kLullPosts = 96;
constexpr std::size_t kMostAngles = 16;
constexpr double kLargeRise = 3;
constexpr double kDevelopmentDrift = 2;

bool Holds(std::span<const TermId> terms, TermId term) {
  return std::ranges::find(terms, term) != terms.end();
}

}  // namespace

bool Story::Add(PostIndex at, Window& window) {
  window.At(at).story = id_;
  if (!witnesses_.Add(at, window)) return false;
  profile_.Add(window.Terms(at));
  ++posts_;
  spell_posts_ += 1;
  return true;
}

double Story::Gap(PostIndex now) const {
  return static_cast<double>(now - spell_from_ + 1) / std::max(spell_posts_, 1.0);
}

double Story::HotAtMost(PostIndex now) const {
  return static_cast<double>(now) + std::max(kMostGaps * Gap(now), kLeastHot);
}

void Story::Focus(PostIndex now, const Baseline& baseline) {
  focused_posts_ = posts_;
  profile_.Focus(static_cast<double>(posts_), 1 / Gap(now), baseline);
}

void Story::Absorb(const Cluster& cluster, Time now, Window& window, const Baseline& baseline) {
  const PostIndex first = cluster.posts.front();
  const PostIndex newest = window.newest();
  if (posts_ == 0) {
    onset_ = {window.At(first).source.time, first};
    usual_share_ = cluster.before.Mean();
  }
  if (!IsHot(newest)) {
    spell_from_ = first;
    spell_posts_ = 0;
  }
  for (const PostIndex at : cluster.posts) Add(at, window);
  score_ = std::max(score_, cluster.score);
  last_post_ = now;
  hot_until_ = HotAtMost(newest);
  Focus(newest, baseline);
}

void Story::Join(Time now, Window& window, const Baseline& baseline) {
  const PostIndex newest = window.newest();
  if (!Add(newest, window)) return;
  last_post_ = now;
  hot_until_ = std::min(hot_until_ + kGapsPerPost * Gap(newest), HotAtMost(newest));
  // After every post at first, when each one teaches much.
  if (posts_ > focused_posts_ + std::min(kReviewEvery, focused_posts_ / kReviewEvery)) {
    Focus(newest, baseline);
  }
}

bool Story::IsOver(Moment now, bool feed_is_alive) const {
  const Duration quiet = now.time - last_post_;
  if (quiet < kQuiet) return false;
  const PostIndex last = witnesses_.members().back().at;
  const auto quiet_posts = static_cast<double>(now.at - last);
  // Time alone proves little: the whole feed may have stopped.
  const bool missed = feed_is_alive || quiet_posts > kMostGaps * Gap(last);
  return quiet > Window::kLongestReach ||
         (missed && (quiet > kLongQuiet || quiet_posts > kQuietPosts));
}

std::optional<Burst> Story::Review(Moment now, const Baseline& baseline, double threshold) {
  if (silent_) return std::nullopt;
  if (told_posts_ == 0) return Tell(Describe(AlertState::kFiring, now.at, baseline), now);
  if (posts_ >= std::max(reviewed_posts_ + kReviewEvery, told_posts_ + kPostsBetweenEvents)) {
    LookForNews(now.at, threshold);
  }
  if (news_score_ == 0 || now.time - told_.time < kPause) return std::nullopt;

  auto latest = witnesses_.Latest();
  std::erase_if(latest, [this](const Member* member) {
    return std::ranges::find_first_of(member->terms, new_terms_) == member->terms.end();
  });
  if (latest.size() < Voices::kFewest) latest = witnesses_.Latest();
  return Tell(Escalation(Portray(latest, baseline, new_terms_), now.at, baseline), now);
}

// The evidence that the latest posts come much faster than those since the story was last told, or
// than those just before them, which catches a second wave after a lull.
double Story::Rise(std::size_t posts, PostIndex now) const {
  const std::span<const Member> members = witnesses_.Unbroken();
  if (members.size() < posts) return 0;
  const PostIndex from = members.last(posts).front().at;
  const Rate latest{static_cast<double>(posts), static_cast<double>(now - from + 1)};
  const Rate since_told{std::max(0.0, static_cast<double>(posts_ - told_posts_) - latest.count),
                        static_cast<double>(from - told_.at)};
  const double rise = Surprise(latest, since_told, kLargeRise);
  if (since_told.count < kLullPosts || members.size() < posts + kLullPosts) return rise;
  const PostIndex lull_from = members.last(posts + kLullPosts).front().at;
  const Rate lull{kLullPosts, static_cast<double>(from - lull_from)};
  return std::max(rise, Surprise(latest, lull, kLargeRise));
}

// Sets the latest posts against the story's own past: are they coming much faster, or do they use a
// term that the earlier ones did not?
void Story::LookForNews(PostIndex now, double threshold) {
  reviewed_posts_ = posts_;
  struct Tally {
    double posts = 0;
    double wordings = 0;
  };
  absl::btree_map<TermId, Tally> tallies;
  Voices voices;
  const auto latest = witnesses_.Latest();
  for (const Member* member : latest) {
    const bool own_words = voices.Add(member->source, member->terms) == Voices::Heard::kNewVoice;
    for (const TermId term : member->terms) {
      Tally& tally = tallies[term];
      tally.posts += 1;
      tally.wordings += own_words ? 1 : 0;
    }
  }
  const auto unused = [&tallies](TermId term) { return !tallies.contains(term); };
  std::erase_if(told_terms_, unused);
  std::erase_if(new_terms_, unused);

  const auto size = static_cast<double>(latest.size());
  double best = std::max(Rise(Witnesses::kLatest, now), Rise(4 * Witnesses::kLatest, now)) *
                voices.weight() / size;
  std::vector<TermId> rising;
  for (const auto& [term, tally] : tallies) {
    if (tally.wordings <= Voices::kFewest || Holds(told_terms_, term)) continue;
    const Rate all = profile_.Uses(term);
    const Rate before{std::max(0.0, all.count - tally.posts) + 1, all.span - size};
    const double score =
        Surprise({tally.posts, size}, before, kDevelopmentDrift) * tally.wordings / tally.posts;
    if (score >= threshold / 2 && !Holds(new_terms_, term)) rising.push_back(term);
    best = std::max(best, score);
  }
  if (best < threshold) return;
  news_score_ = std::max(news_score_, best);
  score_ = std::max(score_, best);
  new_terms_.insert(new_terms_.end(), rising.begin(), rising.end());
}

std::optional<Burst> Story::TellAngle(const Cluster& cluster, TermId lead, Moment now,
                                      const Window& window, const Baseline& baseline) {
  if (silent_ || told_posts_ == 0 || now.time - told_.time < kPause || Holds(angles_, lead) ||
      Holds(told_terms_, lead)) {
    return std::nullopt;
  }
  if (angles_.size() == kMostAngles) angles_.erase(angles_.begin());
  angles_.push_back(lead);
  Witnesses angle(cluster.posts.size() + 1);
  for (const PostIndex at : cluster.posts) angle.Add(at, window);
  score_ = std::max(score_, cluster.score);
  return Tell(Escalation(Portray(angle.Latest(), baseline), now.at, baseline), now);
}

Burst Story::Escalation(Portrait news, PostIndex now, const Baseline& baseline) const {
  Burst burst = Describe(AlertState::kEscalated, now, baseline);
  burst.terms = std::move(news.terms);
  burst.typical = std::move(news.typical);
  return burst;
}

Burst Story::Tell(Burst burst, Moment now) {
  told_ = now;
  told_posts_ = posts_;
  news_score_ = 0;
  new_terms_.clear();
  for (std::size_t i = 0; i < std::min(burst.terms.size(), kHeadlineTerms); ++i) {
    if (!Holds(told_terms_, burst.terms[i].term)) told_terms_.push_back(burst.terms[i].term);
  }
  return burst;
}

Burst Story::Describe(AlertState state, PostIndex now, const Baseline& baseline) const {
  Burst burst{.topic = id_, .state = state};
  witnesses_.Describe(baseline, burst);
  burst.evidence.started = onset_.time;
  burst.evidence.score = score_;
  burst.evidence.expected_authors = usual_share_ * static_cast<double>(now - onset_.at + 1);
  return burst;
}

void Story::Forget(std::span<const TermId> ascending) {
  witnesses_.Forget(ascending);
  profile_.Forget(ascending);
  const auto gone = [ascending](TermId term) {
    return std::ranges::binary_search(ascending, term);
  };
  std::erase_if(told_terms_, gone);
  std::erase_if(new_terms_, gone);
  std::erase_if(angles_, gone);
}

void Story::Save(proto::BurstStory& saved) const {
  saved.set_topic(id_.value);
  saved.set_silent(silent_);
  witnesses_.Save(*saved.mutable_witnesses());
  profile_.Save(*saved.mutable_profile());
  saved.set_score(score_);
  saved.set_usual_share(usual_share_);
  saved.set_onset_time(ToMillis(onset_.time));
  saved.set_onset(onset_.at);
  saved.set_last_post(ToMillis(last_post_));
  saved.set_posts(posts_);
  saved.set_focused_posts(focused_posts_);
  saved.set_spell_from(spell_from_);
  saved.set_spell_posts(spell_posts_);
  saved.set_hot_until(hot_until_);
  saved.set_told_time(ToMillis(told_.time));
  saved.set_told_at(told_.at);
  saved.set_told_posts(told_posts_);
  saved.set_reviewed_posts(reviewed_posts_);
  SaveTerms(told_terms_, *saved.mutable_told_terms());
  SaveTerms(new_terms_, *saved.mutable_new_terms());
  SaveTerms(angles_, *saved.mutable_angles());
  saved.set_news_score(news_score_);
}

bool Story::Restore(const proto::BurstStory& saved, std::size_t term_ids) {
  score_ = saved.score();
  usual_share_ = saved.usual_share();
  onset_ = {FromMillis(saved.onset_time()), saved.onset()};
  last_post_ = FromMillis(saved.last_post());
  posts_ = saved.posts();
  focused_posts_ = saved.focused_posts();
  spell_from_ = saved.spell_from();
  spell_posts_ = saved.spell_posts();
  hot_until_ = saved.hot_until();
  told_ = {FromMillis(saved.told_time()), saved.told_at()};
  told_posts_ = saved.told_posts();
  reviewed_posts_ = saved.reviewed_posts();
  news_score_ = saved.news_score();
  return witnesses_.Restore(saved.witnesses(), term_ids) && !witnesses_.members().empty() &&
         profile_.Restore(saved.profile(), term_ids) &&
         RestoreTerms(saved.told_terms(), term_ids, told_terms_) &&
         RestoreTerms(saved.new_terms(), term_ids, new_terms_) &&
         RestoreTerms(saved.angles(), term_ids, angles_);
}

}  // namespace groundswell::detect::bursts
