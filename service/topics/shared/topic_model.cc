#include "topics/shared/topic_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "proto/models.pb.h"
#include "topics/shared/listing.h"

namespace groundswell::topics {
namespace {

constexpr float kLeastWeight = 0.1F;  // A topic with less of a post learns nothing from it.

// See Freshness. Gaps are in the feed's posts, and patience in the topic's usual gaps.
constexpr float kPatience = 8.0F;
constexpr float kLeastGap = 10.0F;
constexpr float kUnknownGap = 200.0F;  // Over its posts: a young topic's pace is not known yet.
constexpr float kLeastFreshness = 0.15F;

// A candidate that draws posts this near to a topic away from it is splitting from that topic.
constexpr float kParentCosine = 0.2F;

}  // namespace

TopicModel::TopicModel(const Method& method, const PoolOptions& pool, const ModelContext& context)
    : method_(method), vocabulary_(context.vocabulary), pool_(pool, context) {}

void TopicModel::Learn(const Slice& slice, Outcome& outcome) {
  pool_.Advance(slice);
  const std::span posts = slice.posts;
  table().Weigh(posts, weights_);
  first_term_ = 0;
  for (std::size_t i = 0; i < posts.size(); ++i) {
    if (i + 2 < posts.size()) table().PrefetchIndex(posts[i + 2].terms);
    if (i + 1 < posts.size()) table().PrefetchRows(posts[i + 1].terms);
    pool_.MakeRoom(outcome);
    pool_.book().CountPost();
    const Slot slot = LearnPost(posts[i], outcome);
    outcome.assignments.push_back(slot == kNoSlot ? kNoTopic : pool_.book().Name(slot));
    first_term_ += posts[i].terms.size();
  }
}

// A topic that has been silent for much longer than is usual for it is probably over, and a post
// that resembles it a little is more likely the start of something else.
float TopicModel::Freshness(Slot slot) const {
  const TopicRecord& record = pool_.book()[slot];
  const auto silence = static_cast<float>(pool_.book().posts_seen() - record.last_seen);
  const float gap = record.gap + kLeastGap + kUnknownGap / static_cast<float>(record.posts);
  const float overdue = silence / (kPatience * gap);
  return kLeastFreshness + (1 - kLeastFreshness) / (1 + overdue * overdue);
}

// Weighs the cosines by how likely each topic is to get a new post, and keeps the nearest first.
void TopicModel::Discount(Shortlist& near) const {
  near.candidate.cosine *= method_.candidate_bias;
  const Slot likely =
      near.candidate.cosine > near.topics[0].cosine ? near.candidate.slot : near.topics[0].slot;
  table().PrefetchTopic(likely);
  pool_.book().Prefetch(likely);
  // What is too far to matter is not worth a look at its record.
  if (near.topics[0].cosine <= method_.least_cosine) near.size = 0;
  const std::span topics(near.topics.data(), near.size);
  for (Match& match : topics) {
    match.cosine *= Freshness(match.slot);
    if (!pool_.book()[match.slot].announced) match.cosine *= method_.candidate_bias;
    if (match.cosine > topics[0].cosine) std::swap(match, topics[0]);
  }
  if (near.candidate.cosine >= std::max(method_.join_cosine, near.topics[0].cosine)) {
    near.candidate.cosine *= Freshness(near.candidate.slot);
  }
}

// False if no topic fits.
bool TopicModel::FitNear(PostFit& fit) const {
  if (fit.near.topics[0].cosine <= method_.least_cosine) return false;
  Fit(fit);
  return fit.weights[fit.Best()] >= kLeastWeight;
}

Slot TopicModel::LearnPost(const SlicePost& post, Outcome& outcome) {
  if (post.terms.empty()) return kNoSlot;
  table().Look(post.terms, weights_, first_term_, fit_.words);
  fit_.near = table().Nearest(fit_.words, method_.reach);
  Discount(fit_.near);
  if (fit_.near.topics[0].cosine < std::max(method_.join_cosine, fit_.near.candidate.cosine)) {
    return FeedCandidate(post, outcome);
  }
  return FitNear(fit_) ? AssignToBest(post, Teach(fit_), outcome) : kNoSlot;
}

Slot TopicModel::FeedCandidate(const SlicePost& post, Outcome& outcome) {
  Match home = fit_.near.candidate;
  if (home.cosine < method_.join_cosine) home = {pool_.Found(post.time), kFounderCosine};
  TopicBook& book = pool_.book();
  book.Note(home.slot, post, home.cosine, pool_.table().Add(fit_.words, home.slot, 1, kWholePost));
  const Match nearest = fit_.near.topics[0];
  const bool branches = nearest.cosine >= kParentCosine && book[nearest.slot].announced;
  book[home.slot].parent = branches ? book[nearest.slot].id : kNoTopic;
  const Slot slot = pool_.Settle(home.slot, outcome);
  if (book[slot].seated || !method_.counts_topics) return slot;
  // No seat has changed hands, so the shortlist stands. The post is assigned to the best of it,
  // but teaches it nothing.
  return FitNear(fit_) ? AssignToBest(post, 0, outcome) : kNoSlot;
}

Slot TopicModel::AssignToBest(const SlicePost& post, float overlap, Outcome& outcome) {
  const Match best = fit_.near.topics[fit_.Best()];
  pool_.book().Note(best.slot, post, best.cosine, overlap);
  return pool_.Settle(best.slot, outcome);
}

float TopicModel::Teach(PostFit& fit) {
  const std::size_t best = fit.Best();
  float overlap = 0;
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    if (std::abs(fit.weights[k]) < kLeastWeight) continue;
    // A topic is in a post as far as it is in any one word, so no word has more than its posts.
    float posts = 0;
    for (std::size_t i = 0; i < fit.words.size; ++i) posts = std::max(posts, fit.credits[k][i]);
    const float added = pool_.table().Add(fit.words, fit.near.topics[k].slot, posts, fit.credits[k],
                                          method_.is_signed);
    if (k == best) overlap = added;
  }
  return overlap;
}

void TopicModel::ForgetTerms(std::span<const TermId> terms, Outcome& outcome) {
  pool_.ForgetTerms(terms, outcome);
}

std::vector<Topic> TopicModel::Topics(std::size_t limit) const {
  return ListTopics(pool_, vocabulary_, method_.least_recent_posts, limit);
}

std::vector<TopicWeight> TopicModel::Infer(std::span<const TermId> terms) const {
  PostFit fit;
  table().Look(terms, fit.words);
  fit.near = table().Nearest(fit.words, method_.reach);
  // A topic of one post cannot be named, and must not take the weight of one that can.
  fit.near.size -= std::ranges::remove_if(
                       std::span(fit.near.topics.data(), fit.near.size),
                       [this](const Match& match) { return !pool_.book()[match.slot].announced; })
                       .size();
  if (fit.near.size == 0 || !FitNear(fit)) return {};
  double total = 0;
  for (std::size_t k = 0; k < fit.near.size; ++k) total += std::abs(fit.weights[k]);
  std::vector<TopicWeight> found;
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    if (fit.weights[k] < kLeastWeight) continue;
    found.push_back(
        {pool_.book()[fit.near.topics[k].slot].id, fit.weights[k] / std::max(total, 1.0)});
  }
  std::ranges::sort(found, {},
                    [](const TopicWeight& one) { return std::pair(-one.weight, one.topic); });
  return found;
}

void TopicModel::CitePosts(std::vector<PostSeq>& posts) const { pool_.CitePosts(posts); }

std::vector<Gauge> TopicModel::Gauges() const { return pool_.Gauges(); }

std::string TopicModel::Save() const {
  google::protobuf::Arena arena;
  auto& saved = *google::protobuf::Arena::CreateMessage<proto::TopicModel>(&arena);
  saved.set_name(std::string(method_.name));
  pool_.Save(saved);
  SaveOwn(saved);
  return saved.SerializeAsString();
}

Status TopicModel::Restore(std::string_view bytes) {
  const Error damaged{Code::kDamaged, fmt::format("the stored {} model is damaged", method_.name)};
  proto::TopicModel saved;
  if (!saved.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      saved.name() != method_.name) {
    return damaged;
  }
  RETURN_IF_ERROR(pool_.Restore(saved));
  if (!RestoreOwn(saved)) return damaged;
  return {};
}

}  // namespace groundswell::topics
