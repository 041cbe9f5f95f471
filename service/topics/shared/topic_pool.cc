#include "topics/shared/topic_pool.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/keep_least.h"
#include "proto/models.pb.h"

namespace groundswell::topics {
namespace {

// A topic is reviewed each time that it has grown by this part, and at least every so many posts.
constexpr float kReviewGrowth = 0.5F;
constexpr float kLongestReviewGap = 256.0F;
constexpr float kExampleAgeing = 0.9F;  // At each review, so that examples follow the topic.
// A candidate must outweigh the lightest topic by this factor, lest the two trade places for ever.
constexpr float kSeatMargin = 1.5F;
constexpr float kHandOverCosine = 0.2F;  // A topic that loses its seat joins one this near.
constexpr float kFadedPosts = 0.05F;     // A topic with less left than this is ended.

}  // namespace

TopicPool::TopicPool(const PoolOptions& options, const ModelContext& context)
    : options_(options),
      fading_(options.half_life),
      table_(options.table, context.vocabulary, fading_),
      book_(fading_, context.topic_ids, options.diffuse_weight) {}

void TopicPool::MakeRoom(Outcome& outcome) {
  if (book_.candidates() >= options_.candidates) DropLighterCandidates(outcome);
  if (fading_.NeedsRebase() || !table_.HasRoom()) Sweep(outcome);
}

void TopicPool::DropLighterCandidates(Outcome& outcome) {
  std::vector<std::pair<float, Slot>> weighed;
  for (const Slot slot : book_.OpenSlots()) {
    if (!book_[slot].seated) weighed.emplace_back(book_.Weight(slot), slot);
  }
  KeepLeast(weighed, weighed.size() - options_.candidates / 2);
  for (const auto& [weight, slot] : weighed) End(slot, outcome);
}

void TopicPool::Sweep(Outcome& outcome) {
  const float factor = fading_.Rebase();
  table_.Sweep(factor);
  book_.Rescale(factor);
  for (const Slot slot : book_.OpenSlots()) {
    if (table_.Posts(slot) < kFadedPosts || table_.IsBlank(slot)) End(slot, outcome);
  }
}

void TopicPool::ForgetTerms(std::span<const TermId> terms, Outcome& outcome) {
  if (terms.empty()) return;
  table_.Forget(terms);
  Sweep(outcome);
}

Slot TopicPool::Found(Time time) {
  const Slot slot = table_.Open();
  book_.Open(slot, time);
  book_[slot].next_review = 2;
  return slot;
}

Slot TopicPool::Settle(Slot slot, Outcome& outcome) {
  if (book_[slot].posts >= book_[slot].next_review) {
    const Match nearest = Review(slot);
    if (nearest.cosine >= options_.merge_cosine) {
      // The seated one lives on, or else the one with more posts.
      const bool stays = book_[slot].seated && book_[slot].posts > book_[nearest.slot].posts;
      const Slot merged = stays ? nearest.slot : std::exchange(slot, nearest.slot);
      Merge(merged, slot, outcome);
    }
  }
  if (!book_[slot].seated && DeservesSeat(slot)) Seat(slot, outcome);
  book_.Announce(slot, outcome);
  return slot;
}

// Brings up to date what is too dear to keep so at every post. Returns the nearest other topic.
Match TopicPool::Review(Slot slot) {
  table_.Refresh(slot, top_);
  TopicRecord& record = book_[slot];
  const float gap = std::min(static_cast<float>(record.posts) * kReviewGrowth, kLongestReviewGap);
  record.next_review = record.posts + 1 + static_cast<std::uint64_t>(gap);
  for (Exemplar& example : record.examples) example.score *= kExampleAgeing;

  const Shortlist near = table_.Nearest(top_.words, {.topics = 2}, &top_.counts);
  return near.topics[near.topics[0].slot == slot ? 1 : 0];
}

Slot TopicPool::Split(Slot slot, TopWords& part, PostSeq first_post, const SlicePost& post,
                      Outcome& outcome) {
  const Slot child = Found(post.time);
  book_.Split(slot, child, std::min(part.posts / table_.Posts(slot), 1.0F), first_post);
  book_.Note(child, post, kFounderCosine, 0);
  book_[child].posts = static_cast<std::uint64_t>(part.posts);
  for (float& count : part.counts) count = -count;
  table_.Add(part.words, slot, -part.posts, part.counts);
  for (float& count : part.counts) count = -count;
  table_.Add(part.words, child, part.posts, part.counts);
  Seat(child, outcome);
  book_.Announce(child, outcome);
  return child;
}

bool TopicPool::DeservesSeat(Slot slot) {
  return book_[slot].posts >= options_.posts_to_seat &&
         (book_.seated() < options_.seats ||
          book_.Weight(slot) > kSeatMargin * book_.Weight(book_.LightestSeated()));
}

void TopicPool::Seat(Slot slot, Outcome& outcome) {
  if (book_.seated() >= options_.seats) {
    const Slot lightest = book_.LightestSeated();
    const Match heir = Review(lightest);
    if (heir.cosine >= kHandOverCosine) {
      Merge(lightest, heir.slot, outcome);
    } else {
      End(lightest, outcome);
    }
  }
  table_.Seat(slot);
  book_.Seat(slot);
}

// Only top words move.
void TopicPool::Merge(Slot from, Slot into, Outcome& outcome) {
  table_.Describe(from, top_);
  table_.Close(from);
  table_.Add(top_.words, into, top_.posts, top_.counts);
  book_.Merge(from, into, outcome);
}

void TopicPool::End(Slot slot, Outcome& outcome) {
  table_.Close(slot);
  book_.End(slot, outcome);
}

void TopicPool::CitePosts(std::vector<PostSeq>& posts) const {
  for (const Slot slot : book_.OpenSlots()) {
    for (const Exemplar& example : book_[slot].examples) {
      if (example.score > 0) posts.push_back(example.post);
    }
  }
}

std::vector<Gauge> TopicPool::Gauges() const {
  return {{"topics", book_.seated(), options_.seats},
          {"candidates", book_.candidates(), options_.candidates},
          {"words", table_.words(), options_.table.words}};
}

void TopicPool::Save(proto::TopicModel& saved) const {
  fading_.Save(*saved.mutable_fading());
  table_.Save(*saved.mutable_table());
  book_.Save(*saved.mutable_book());
}

Status TopicPool::Restore(const proto::TopicModel& saved) {
  const Error damaged{Code::kDamaged, fmt::format("the stored {} model is damaged", saved.name())};
  if (saved.table().slots() > options_.table.slots ||
      static_cast<std::size_t>(saved.table().term_size()) > options_.table.words) {
    return Error{Code::kInvalidConfig,
                 fmt::format("the stored {} model does not fit in its share of memory_budget; "
                             "raise the budget, or run fewer models",
                             saved.name())};
  }
  if (!saved.has_fading() || !fading_.Restore(saved.fading()) || !table_.Restore(saved.table()) ||
      !saved.has_book() || !book_.Restore(saved.book(), table_.slots()) ||
      saved.book().records_size() != saved.table().slot_size()) {
    return damaged;
  }
  for (const Slot slot : book_.OpenSlots()) {
    if (!table_.IsOpen(slot) || table_.IsSeated(slot) != book_[slot].seated) return damaged;
  }
  if (book_.seated() > options_.seats) {
    return Error{Code::kInvalidConfig,
                 fmt::format("the stored {} model has {} topics, but topics and memory_budget now "
                             "allow {}; raise them again",
                             saved.name(), book_.seated(), options_.seats)};
  }
  return {};
}

}  // namespace groundswell::topics
