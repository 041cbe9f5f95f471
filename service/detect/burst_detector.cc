#include "detect/burst_detector.h"

#include <algorithm>
#include <bitset>
#include <utility>

namespace groundswell::detect {
namespace {

// Until then a habit that is under way looks like the usual rate, so all clues are remembered.
constexpr PostIndex kYoungPosts = 2000;
constexpr std::size_t kMostMoreClues = 12;  // Of a post's, beside its terms.

// The new post copies the last, or its author wrote the last few.
bool IsFlood(const Window& window, AuthorKey author, std::span<const Use> uses) {
  constexpr PostIndex kInARow = 4;
  PostIndex own = 0;
  while (own < kInARow && window.Holds(window.newest() - own) &&
         window.At(window.newest() - own).source.author == author) {
    ++own;
  }
  const auto is_echo = [](const Use& use) { return use.back == 1; };
  return own == kInARow || (uses.size() > 1 && std::ranges::all_of(uses, is_echo));
}

}  // namespace

void BurstDetector::Learn(const Slice& slice, Outcome& outcome) {
  effort_.Pass(slice.time - now_);
  const std::size_t before = outcome.examined;
  LearnMatches(slice, {slice.time, effort_.Gate()}, outcome);
  effort_.recent += static_cast<double>(outcome.examined - before);
}

void BurstDetector::LearnMatches(const Slice& slice, const WatchConditions& conditions,
                                 Outcome& outcome) {
  const std::size_t first_burst = outcome.bursts.size();
  const std::size_t first_assignment = outcome.assignments.size();
  const PostIndex before = window_.newest();
  AdvanceClock(slice.time, std::ranges::count(slice.posts, false, &SlicePost::backfill));
  stories_.Review(now_, window_.newest(), outcome.bursts);

  suspects_.clear();
  for (std::size_t i = 0; i < slice.posts.size(); ++i) {
    Prefetch(slice.posts.subspan(i));
    if (slice.posts[i].backfill) Teach(slice.posts[i]);
    outcome.assignments.push_back(slice.posts[i].backfill ? kNoTopic
                                                          : Read(slice.posts[i], conditions.gate));
  }

  // The strongest first, so that the rest are judged against what that has told.
  std::ranges::stable_sort(suspects_, std::greater{}, &Suspect::heat);
  examined_.clear();
  const std::uint32_t told = stories_.last_id();
  for (const Suspect& suspect : suspects_) Examine(suspect, outcome);
  TellGrowth(outcome);
  if (stories_.last_id() != told) {
    PostIndex at = before;
    for (std::size_t i = 0; i < slice.posts.size(); ++i) {
      if (slice.posts[i].backfill || !window_.Holds(++at)) continue;
      const Development* const taker = stories_.Find(window_.At(at).development);
      if (taker != nullptr && taker->id > told)
        outcome.assignments[first_assignment + i] = taker->story;
    }
  }

  if (volume_) {
    const Volume::Step step{
        MakeScene(),       conditions.steady, static_cast<std::size_t>(window_.newest() - before),
        rhythm_,           VoidTest(),        sensitivity_,
        limits_.witnesses, conditions.seconds};
    if (auto burst = volume_->Advance(step, context_.topic_ids))
      outcome.bursts.push_back(*std::move(burst));
  }
  NoteLineage(first_burst, outcome);
}

void BurstDetector::AdvanceClock(Time now, std::size_t posts) {
  const Duration elapsed = now_ == Time{} ? Duration{} : now - now_;
  now_ = now;
  baseline_.Lapse(elapsed);
  baseline_.Age(now, window_.newest());
  // A story is not silent while the whole feed is. A watch's silence is its stories' too.
  const bool is_outage = ToSeconds(elapsed) * habits_.Pace() > 100;
  if (!volume_ && is_outage && elapsed < kParameters.longest_silence) stories_.Postpone(elapsed);
  habits_.AddSlice(posts, elapsed);
  rhythm_.AddPosts(now, posts, limits_.hour_clues);
}

// Each stage needs what the one before it has fetched.
void BurstDetector::Prefetch(std::span<const SlicePost> ahead) const {
  if (ahead.size() <= 4) return;
  for (const TermId term : ahead[4].terms) context_.vocabulary.Prefetch(term);
  for (const TermId term : ahead[2].terms) baseline_.Prefetch(context_.vocabulary.ClueOf(term));
  for (const Clue clue : ahead[2].more_clues) baseline_.Prefetch(clue);
  habits_.Prefetch(ahead[2].author);
}

void BurstDetector::GatherUses(const SlicePost& post) {
  const std::size_t more = std::min(post.more_clues.size(), kMostMoreClues);
  const std::size_t terms = std::min(post.terms.size(), Window::kMostUses - more);
  uses_.resize(terms + more);
  for (std::size_t i = 0; i < terms; ++i)
    uses_[i] = {context_.vocabulary.ClueOf(post.terms[i]), post.terms[i]};
  for (std::size_t i = 0; i < more; ++i) uses_[terms + i] = {post.more_clues[i]};

  std::bitset<1024> seen;  // Saves nearly all the searches.
  auto kept = uses_.begin();
  for (const Use& use : uses_) {
    const std::size_t bit = use.clue.value >> 22U;
    if (seen[bit] && std::ranges::find(uses_.begin(), kept, use.clue, &Use::clue) != kept) continue;
    seen[bit] = true;
    *kept++ = use;
  }
  uses_.erase(kept, uses_.end());
}

TopicId BurstDetector::Read(const SlicePost& post, double gate) {
  GatherUses(post);
  Suspect suspect{.at = window_.newest() + 1};
  std::array<Baseline::Reading, Window::kMostUses> readings;
  baseline_.AddPost(suspect.at, post.author, uses_, readings, [this](const Use& use) {
    return use.term == Use::kNoTerm ? 0 : std::max(context_.vocabulary.Count(use.term) - 1, 0.F);
  });
  std::array<float, 2> lead_heat{};
  for (std::size_t i = 0; i < uses_.size(); ++i) {
    const Use& use = uses_[i];
    const Baseline::Reading reading = readings[i];
    if (reading.heat >= gate || suspect.at <= kYoungPosts)
      rhythm_.AddUses(use.clue, 1, limits_.hour_clues);
    if (reading.heat < gate || !reading.due || reading.heat <= lead_heat[1]) continue;
    suspect.leads[1] = use.clue;
    lead_heat[1] = reading.heat;
    if (lead_heat[1] > lead_heat[0]) {
      std::swap(suspect.leads[0], suspect.leads[1]);
      std::swap(lead_heat[0], lead_heat[1]);
    }
    suspect.lead_count = lead_heat[1] > 0 ? 2 : 1;
  }
  if (IsFlood(window_, post.author, uses_)) baseline_.DiscountFlood();
  habits_.AddPost(window_.Add(post, uses_), suspect.at);

  // Looking for like posts costs more, so only a feed with effort to spare does it.
  suspect.by_likeness = gate == kParameters.gate && uses_.size() >= 2 && !post.repost;
  suspect.heat = lead_heat[0];
  if (suspect.lead_count > 0 || suspect.by_likeness) suspects_.push_back(suspect);
  return stories_.Claim(window_, baseline_, context_.vocabulary);
}

void BurstDetector::Teach(const SlicePost& post) {
  GatherUses(post);
  baseline_.Teach(window_.newest(), uses_);
}

void BurstDetector::ForgetTerms(std::span<const TermId> terms, Outcome& /*outcome*/) {
  stories_.ForgetTerms(terms);
  if (volume_) volume_->ForgetTerms(terms);
}

void BurstDetector::Erase(std::span<const Erasure> erasures, Outcome& outcome) {
  const std::size_t first = outcome.bursts.size();
  stories_.Erase(erasures, window_.newest(), outcome.bursts);
  if (volume_ && volume_->active()) {
    if (auto burst = volume_->Erase(erasures)) outcome.bursts.push_back(*std::move(burst));
  }
  NoteLineage(first, outcome);
}

void BurstDetector::NoteLineage(std::size_t first, Outcome& outcome) {
  for (const Burst& burst : std::span(outcome.bursts).subspan(first)) {
    if (burst.state == AlertState::kEscalated) continue;
    outcome.lineage.push_back(
        {IsEnding(burst.state) ? Lineage::Kind::kEnded : Lineage::Kind::kBorn, burst.topic});
  }
}

bool BurstDetector::IsGone(const Source& source) const {
  return context_.is_erased && context_.is_erased(source.seq, source.key, source.author);
}

Gatherer::IsVoid BurstDetector::VoidTest() const {
  return [this](const Source& source) {
    return starters_.IsWorn(source.author, now_) || IsGone(source);
  };
}

}  // namespace groundswell::detect
