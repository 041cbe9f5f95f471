#include "topics/drift.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/columns.h"
#include "proto/models.pb.h"

namespace groundswell::topics {
namespace {

// A period is a part of what the topic remembers, and long enough to tell drift from chance.
constexpr float kPeriodPart = 0.25F;
constexpr float kShortestPeriod = 32.0F;
constexpr float kAbruptDrift = 0.3F;  // In bits, from 0 for the same words to 1 for none in common.
constexpr std::chrono::hours kLongestAbrupt{6};  // A slower change is one story moving on.
constexpr float kLeastRate = 0.15F;              // Of posts. Rarer words come and go in any topic.

// One word's part of the Jensen-Shannon divergence between two distributions, in bits.
float Divergence(float p, float q) {
  const auto half = [mean = (p + q) / 2](float x) { return x > 0 ? x * std::log2(x / mean) : 0; };
  return (half(p) + half(q)) / 2;
}

}  // namespace

Slot DriftWatch::Check(Slot slot, const SlicePost& post, TopicPool& pool, Outcome& outcome) {
  const TopicRecord& record = pool.book()[slot];
  if (static_cast<float>(record.posts) < kShortestPeriod) return slot;
  const auto found = periods_.find(record.id);
  if (found != periods_.end()) {
    const Period& period = found->second;
    if (record.posts < period.ends_at) return slot;
    if (post.time - period.start <= kLongestAbrupt && Drift(slot, period, pool) >= kAbruptDrift) {
      const PostSeq first_post = period.first_post;
      periods_.erase(found);
      return pool.Split(slot, profile_, first_post, post, outcome);
    }
  }
  Start(slot, post, pool);
  return slot;
}

void DriftWatch::Start(Slot slot, const SlicePost& post, const TopicPool& pool) {
  if (periods_.size() >= 2 * pool.options().seats) {
    absl::flat_hash_map<TopicId, Period> live;
    for (const Slot open : pool.book().OpenSlots())
      live.insert(periods_.extract(pool.book()[open].id));
    periods_ = std::move(live);
  }
  pool.table().Describe(slot, profile_);
  const TopicRecord& record = pool.book()[slot];
  const float length = std::max(kShortestPeriod, kPeriodPart * profile_.posts);
  const std::size_t size = profile_.words.size;
  Period& period = periods_[record.id];
  period = {.ends_at = record.posts + static_cast<std::uint64_t>(length),
            .first_post = {post.seq.value + 1},
            .start = post.time,
            .age = pool.fading().age(),
            .posts = profile_.posts,
            .unlisted = size == WordTopicTable::kKeywords ? profile_.counts[size - 1] : 0};
  period.counts.reserve(size);
  for (std::size_t i = 0; i < size; ++i) {
    period.counts.push_back({profile_.words.terms[i], profile_.counts[i]});
  }
}

float DriftWatch::Drift(Slot slot, const Period& period, const TopicPool& pool) {
  pool.table().Describe(slot, profile_);
  const float left = pool.fading().LeftSince(period.age);
  const float posts_before = period.posts * left;
  profile_.posts -= posts_before;
  if (std::min(posts_before, profile_.posts) < kShortestPeriod / 4) return 0;

  std::vector<std::pair<float, float>> rates;
  float total_before = 0;
  float total_since = 0;
  for (std::size_t i = 0; i < profile_.words.size; ++i) {
    const auto was = std::ranges::find(period.counts, profile_.words.terms[i], &WeightedTerm::term);
    const float stored = was == period.counts.end() ? period.unlisted : was->weight;
    const float before = std::min(stored * left, profile_.counts[i]);
    profile_.counts[i] -= before;
    const std::pair rate(before / posts_before, profile_.counts[i] / profile_.posts);
    if (std::max(rate.first, rate.second) < kLeastRate) continue;
    rates.push_back(rate);
    total_before += rate.first;
    total_since += rate.second;
  }
  // Unless a post of the period holds two of these words on average, it has no theme to split off.
  if (total_before == 0 || total_since < 2) return 0;
  float drift = 0;
  for (const auto& [before, since] : rates) {
    drift += Divergence(before / total_before, since / total_since);
  }
  return drift;
}

void DriftWatch::ForgetTerms(std::span<const TermId> terms) {
  for (auto& [id, period] : periods_) {
    std::erase_if(period.counts, [terms](const WeightedTerm& count) {
      return std::ranges::binary_search(terms, count.term);
    });
  }
}

void DriftWatch::Save(proto::TopicModel& saved) const {
  for (const auto& [id, period] : std::map(periods_.begin(), periods_.end())) {
    proto::DriftPeriod& out = *saved.add_periods();
    out.set_topic(id.value);
    out.set_ends_at(period.ends_at);
    out.set_first_post(period.first_post.value);
    out.set_start_ms(ToMillis(period.start));
    out.set_age(period.age);
    out.set_posts(period.posts);
    out.set_unlisted(period.unlisted);
    for (const WeightedTerm& count : period.counts) {
      out.add_term(count.term.value);
      out.add_count(count.weight);
    }
  }
}

bool DriftWatch::Restore(const proto::TopicModel& saved) {
  for (const proto::DriftPeriod& in : saved.periods()) {
    if (!SameSize(in.term(), in.count()) || !AllFinite(in.count()) ||
        !std::isfinite(in.age() + in.posts() + in.unlisted())) {
      return false;
    }
    Period& period = periods_[{in.topic()}];
    period = {in.ends_at(), {in.first_post()}, FromMillis(in.start_ms()),
              in.age(),     in.posts(),        in.unlisted()};
    for (int i = 0; i < in.term_size(); ++i) period.counts.push_back({{in.term(i)}, in.count(i)});
  }
  return true;
}

}  // namespace groundswell::topics
