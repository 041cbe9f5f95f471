#include "detect/stories.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "detect/columns.h"

namespace groundswell::detect {
namespace {

constexpr std::size_t kIndexedClues = 6;  // A post with none of its heaviest cannot fit it.
constexpr double kMuchAlike = 0.4;
constexpr PostIndex kFurthestBack = 4096;
constexpr double kWaveSpans = 4;
constexpr Duration kHours = std::chrono::hours(3);
constexpr double kRecentPosts = 300;

double NormOf(std::span<const CoreClue> core) {
  double squares = 1e-9;
  for (const CoreClue& each : core) squares += each.weight * each.weight;
  return std::sqrt(squares);
}

// For a development that was told so many of the candidate's spans, and so long, ago.
void AddLately(Relation::Lately own, double spans, Duration age, Relation& relation) {
  const auto add_to = [own](Relation::Lately& lately) {
    lately = {std::max(lately.likeness, own.likeness), lately.taken + own.taken};
  };
  if (spans < kWaveSpans) add_to(relation.in_wave);
  if (spans < kWaveSpans || age < kHours) add_to(relation.in_hours);
}

void FillUp(std::vector<PostSeq>& posts, PostSeq post, std::size_t size) {
  if (posts.size() < size && std::ranges::count(posts, post) == 0) posts.push_back(post);
}

Duration SilenceThatEnds(const Story& story) {
  const auto gaps = (story.last_post - story.started) * kParameters.silent_gaps /
                    static_cast<double>(std::max<std::uint64_t>(story.posts, 1));
  return std::clamp(std::chrono::duration_cast<Duration>(gaps), kParameters.shortest_silence,
                    kParameters.longest_silence);
}

}  // namespace

// Naive Bayes, from the development's share of the posts since its onset. The clues of one piece of
// news go together, so each after the first counts for less.
double Stories::Odds(const Development& development, std::span<const Use> uses, PostIndex newest) {
  const PostIndex onset =
      development.members.empty() ? development.told_at : development.members[0];
  double odds = std::log((development.posts + 1.) / static_cast<double>(newest - onset + 100));
  double discount = 1;
  float held = 0;
  for (const CoreClue& core : development.account.core) {
    const double share = 0.7 * core.share;
    if (std::ranges::find(uses, core.clue, &Use::clue) == uses.end()) {
      odds += 0.5 * std::log1p(-share);
    } else {
      odds += std::exchange(discount, 0.7) * std::log(share / core.usual);
      held += core.weight / development.account.core.front().weight;
    }
  }
  return held < kParameters.least_held ? std::min(odds, 0.0) : odds;
}

TopicId Stories::Claim(Window& window, const Baseline& baseline,
                       const text::Vocabulary& vocabulary) {
  if (by_clue_.empty()) return kNoTopic;
  const PostIndex at = window.newest();
  const std::span<const Use> uses = window.UsesOf(at);
  absl::InlinedVector<std::uint16_t, 16> tried;
  Development* best = nullptr;
  double best_odds = 0;
  for (const Use& use : uses) {
    const auto found = by_clue_.find(use.clue);
    if (found == by_clue_.end()) continue;
    for (const std::uint16_t index : found->second) {
      if (std::ranges::count(tried, index) > 0) continue;
      tried.push_back(index);
      const double odds = Odds(developments_[index], uses, at);
      if (odds > best_odds) best = &developments_[index];
      best_odds = std::max(best_odds, odds);
    }
  }
  if (best == nullptr) return kNoTopic;

  const std::size_t before = best->members.size();
  Take(*best, at, window);
  // Its first few posts may have had only some of its words.
  if (const std::size_t size = best->members.size();
      size > before && size >= 8 && std::has_single_bit(size) && window.Holds(best->members[0])) {
    const std::vector<PostIndex> newest_first(best->members.rbegin(), best->members.rend());
    std::vector<CoreClue> core = MakePortrait(newest_first, window, baseline, vocabulary).core;
    // It must not drift away from what it was told by.
    if (std::ranges::count(core | std::views::take(3), best->account.core.front().clue,
                           &CoreClue::clue) > 0) {
      best->account.core = std::move(core);
      Index();
      if (size == 8) TakeForerunners(*best, window);
    }
  }
  const Story* const story = Find(best->story);
  return story == nullptr ? kNoTopic : story->topic;
}

// Its very first posts may have had words that were not yet known to be its own.
void Stories::TakeForerunners(Development& development, Window& window) {
  Story* const story = Open(development.story);
  if (story == nullptr) return;
  Account& account = development.account;
  const PostIndex onset = development.members.front();
  const PostIndex gap =
      (development.members.back() - onset) / (std::ssize(development.members) - 1);
  const PostIndex from = std::max(onset - std::min(2 * gap, kFurthestBack), window.oldest());
  for (PostIndex at = onset - 1; at >= from; --at) {
    const auto is_held = [&](const CoreClue& core) {
      return core.share >= 0.5F && !core.clue.is_name() && window.Find(at, core.clue) != nullptr;
    };
    Window::Post& post = window.At(at);
    if (post.development != 0 || std::ranges::count_if(account.core, is_held) < 2 ||
        Odds(development, window.UsesOf(at), window.newest()) <= 0) {
      continue;
    }
    post.development = development.id;
    ++story->posts;
    story->witnesses.Add(post.source, limits_.witnesses);
    story->started = std::min(story->started, post.source.time);
    account.earliest.insert(account.earliest.begin(), post.source);
    account.earliest.resize(std::min(account.earliest.size(), Account::kEarliest));
  }
}

void Stories::Take(Development& development, PostIndex at, Window& window) {
  Window::Post& post = window.At(at);
  const Development* const former = Find(std::exchange(post.development, development.id));
  ++development.posts;
  development.last_post = std::max(development.last_post, post.source.time);
  const auto is_own = [&](PostIndex other) {
    return window.Holds(other) && window.At(other).source.author == post.source.author;
  };
  if (development.members.size() < kParameters.most_authors &&
      std::ranges::none_of(development.members, is_own)) {
    development.members.push_back(at);
  }
  Story* const story = Open(development.story);
  if (story == nullptr || (former != nullptr && former->story == story->topic)) return;
  ++story->posts;
  story->last_post = std::max(story->last_post, post.source.time);
  story->witnesses.Add(post.source, limits_.witnesses);
}

Relation Stories::Relate(const Cluster& cluster, const Portrait& portrait,
                         const Window& window) const {
  Relation relation;
  const auto members = static_cast<double>(cluster.members.size());
  std::array<bool, Portrait::kMostCore> covered{};
  absl::InlinedVector<std::uint16_t, 16> near;
  for (const CoreClue& own : portrait.core) {
    if (const auto found = by_clue_.find(own.clue); found != by_clue_.end())
      near.insert(near.end(), found->second.begin(), found->second.end());
  }
  for (const PostIndex at : cluster.members) {
    const Development* const taker = Find(window.At(at).development);
    if (taker == nullptr) continue;
    relation.taken += 1 / members;
    near.push_back(taker - developments_.data());
  }
  std::ranges::sort(near);
  near.erase(std::unique(near.begin(), near.end()), near.end());

  const auto span = static_cast<double>(window.newest() - cluster.members.back() + 1);
  const Time now = window.At(window.newest()).source.time;
  double best = 0;
  bool has_lead = false;
  for (const std::uint16_t index : near) {
    const Development& other = developments_[index];
    const std::vector<CoreClue>& core = other.account.core;
    double dot = 0;
    for (const CoreClue& each : core) {
      const auto own = std::ranges::find(portrait.core, each.clue, &CoreClue::clue);
      if (own == portrait.core.end()) continue;
      dot += own->weight * each.weight;
      covered[own - portrait.core.begin()] = true;
      if (each.clue != cluster.lead) continue;
      has_lead = true;
      const double weight = each.weight / core.front().weight;
      if (weight > 0.6 && other.told_at >= cluster.members.back()) relation.same_burst = &other;
    }
    const double likeness = dot / NormOf(core) / NormOf(portrait.core);
    const auto is_taken = [&](PostIndex at) { return window.At(at).development == other.id; };
    const double taken = std::ranges::count_if(cluster.members, is_taken) / members;
    const double spans = static_cast<double>(window.newest() - other.told_at) / span;
    AddLately({likeness, taken}, spans, now - other.told, relation);
    if (likeness + taken >= kMuchAlike) relation.latest = &other;
    if (likeness + taken / 2 < best) continue;
    best = likeness + taken / 2;
    relation.nearest = &other;
    relation.likeness = likeness;
  }
  if (!has_lead) relation.latest = nullptr;
  double total = 1e-9;
  for (std::size_t i = 0; i < portrait.core.size(); ++i) {
    total += portrait.core[i].weight;
    relation.covered += covered[i] ? portrait.core[i].weight : 0;
  }
  relation.covered /= total;
  for (const Development& other : developments_ | std::views::reverse | std::views::take(8))
    relation.recent +=
        1 / (1 + static_cast<double>(window.newest() - other.told_at) / kRecentPosts);
  return relation;
}

const Development& Stories::Tell(TopicId topic, Account account, const Portrait& portrait,
                                 double usual_share, Time now, Window& window) {
  if (Find(topic) == nullptr) stories_.push_back({topic, {}, account.evidence.started});
  Development& development = developments_.emplace_back(
      Development{++last_id_, topic, std::move(account), {}, window.newest(), now});
  development.usual_share = usual_share;
  for (const PostIndex at : PostsSinceOnset(portrait)) Take(development, at, window);
  Story& story = *Open(topic);
  story.major |= development.account.evidence.severity == Severity::kMajor;
  story.authors_when_told = story.witnesses.authors();
  Index();
  return development;
}

void Stories::Review(Time now, PostIndex newest, std::vector<Burst>& endings) {
  for (std::size_t i = stories_.size(); i-- > 0;) {
    if (now - stories_[i].last_post > SilenceThatEnds(stories_[i]))
      End(stories_[i].topic, AlertState::kResolved, newest, endings);
  }
  const std::size_t before = developments_.size();
  std::erase_if(developments_, [&](const Development& each) {
    return now - each.last_post > kParameters.memory && Find(each.story) == nullptr;
  });
  // The longest quiet goes, and with its last development its story.
  while (developments_.size() > limits_.developments) {
    const auto gone = std::ranges::min_element(developments_, {}, &Development::last_post);
    if (Find(gone->story) != nullptr &&
        std::ranges::count(developments_, gone->story, &Development::story) == 1) {
      End(gone->story, AlertState::kResolved, newest, endings);
    }
    developments_.erase(gone);
  }
  if (developments_.size() != before) Index();
}

void Stories::Erase(std::span<const Erasure> erasures, PostIndex newest,
                    std::vector<Burst>& endings) {
  for (Development& development : developments_) {
    if (Find(development.story) != nullptr) development.account.Erase(erasures);
  }
  for (std::size_t i = stories_.size(); i-- > 0;) {
    Witnesses& witnesses = stories_[i].witnesses;
    if (!witnesses.Erase(erasures) || witnesses.held().size() >= kParameters.fewest_authors)
      continue;
    // It was never there, so the same news from others may be told.
    const TopicId topic = stories_[i].topic;
    End(topic, AlertState::kRetracted, newest, endings);
    std::erase_if(developments_, [topic](const Development& each) { return each.story == topic; });
    Index();
  }
}

void Stories::End(TopicId topic, AlertState state, PostIndex newest, std::vector<Burst>& endings) {
  const auto story = std::ranges::find(stories_, topic, &Story::topic);
  if (!story->silent) endings.push_back(Describe(*story, state, newest));
  stories_.erase(story);
}

void Stories::ForgetTerms(std::span<const TermId> ascending) {
  for (Development& development : developments_) development.account.ForgetTerms(ascending);
}

void Stories::Postpone(Duration outage) {
  for (Story& story : stories_) story.last_post += outage;
}

const Story* Stories::Find(TopicId topic) const {
  const auto found = std::ranges::find(stories_, topic, &Story::topic);
  return found == stories_.end() ? nullptr : &*found;
}

const Development* Stories::Find(std::uint32_t id) const {
  if (id == 0) return nullptr;
  const auto found = std::ranges::lower_bound(developments_, id, {}, &Development::id);
  return found != developments_.end() && found->id == id ? &*found : nullptr;
}

const Development& Stories::LatestOf(TopicId topic) const {
  return *std::ranges::find(developments_.rbegin(), developments_.rend(), topic,
                            &Development::story);
}

Burst Stories::Describe(const Story& story, AlertState state, PostIndex newest) const {
  const Development& latest = LatestOf(story.topic);
  const Development& first = *std::ranges::find(developments_, story.topic, &Development::story);
  Burst burst = latest.account.ToBurst(story.topic, state, story.witnesses);
  burst.earliest.clear();
  for (const Source& source : first.account.earliest) burst.earliest.push_back(source.seq);
  // It may have been told by few posts, and those may have been erased.
  for (const Source& source : story.witnesses.held())
    FillUp(burst.earliest, source.seq, Account::kEarliest);
  for (const PostSeq post : burst.latest) FillUp(burst.typical, post, Account::kTypical);
  burst.evidence.started = story.started;
  burst.evidence.authors = story.witnesses.authors();
  burst.evidence.expected_authors = first.account.evidence.expected_authors +
                                    first.usual_share * static_cast<double>(newest - first.told_at);
  if (story.major) burst.evidence.severity = Severity::kMajor;
  return burst;
}

void Stories::Index() {
  by_clue_.clear();
  for (std::size_t i = 0; i < developments_.size(); ++i) {
    for (const CoreClue& core : developments_[i].account.core | std::views::take(kIndexedClues))
      by_clue_[core.clue].push_back(i);
  }
}

}  // namespace groundswell::detect
