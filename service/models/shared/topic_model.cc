#include "models/shared/topic_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "proto/models.pb.h"

namespace groundswell::models {
namespace {

constexpr float kLeastWeight = 0.1F;  // A topic with less of a post learns nothing from it.
constexpr float kPatience = 20.0F;    // In a topic's usual gaps.
constexpr float kLeastGap = 10.0F;
constexpr float kUnknownGap = 200.0F;
constexpr float kLeastFreshness = 0.3F;
constexpr float kFounderCosine = 0.2F;  // How typical a first post is taken to be.

constexpr PerTerm kWholePost = [] {
  PerTerm ones{};
  ones.fill(1);
  return ones;
}();

}  // namespace

std::size_t PostFit::Best() const {
  return std::max_element(weights.begin(), weights.begin() + near.size) - weights.begin();
}

TopicModel::TopicModel(const Method& method, const PoolOptions& pool, const ModelContext& context)
    : method_(method), vocabulary_(context.vocabulary), pool_(pool, context) {}

void TopicModel::Learn(const Slice& slice, Outcome& outcome) {
  pool_.Advance(slice);
  const std::span posts = slice.posts;
  for (std::size_t i = 0; i < posts.size(); ++i) {
    if (i + 2 < posts.size()) table().PrefetchIndex(posts[i + 2].terms);
    if (i + 1 < posts.size()) table().PrefetchRows(posts[i + 1].terms);
    pool_.MakeRoom(outcome);
    pool_.book().CountPost();
    const Slot slot = posts[i].terms.empty() ? kNoSlot : LearnPost(posts[i], outcome);
    outcome.assignments.push_back(slot == kNoSlot ? kNoTopic : pool_.book().Name(slot));
  }
}

// A topic that has been silent for much longer than is usual for it is probably over, and a post
// that resembles it a little is more likely the start of something else.
float TopicModel::Freshness(Slot slot) const {
  const TopicRecord& record = pool_.book()[slot];
  const auto silence = static_cast<float>(pool_.book().posts_seen() - record.last_seen);
  const float gap = record.gap + kLeastGap + kUnknownGap / static_cast<float>(record.posts);
  return kLeastFreshness + (1 - kLeastFreshness) / (1 + silence / (kPatience * gap));
}

void TopicModel::Shortlist(std::span<const TermId> terms, PostFit& fit) const {
  table().Look(terms, fit.words);
  fit.near = table().Nearest(fit.words, method_.shortlist);
  const std::span topics(fit.near.topics.data(), fit.near.size);
  for (Match& match : topics) {
    match.cosine *= Freshness(match.slot);
    if (match.cosine > topics[0].cosine) std::swap(match, topics[0]);
  }
  Match& candidate = fit.near.candidate;
  if (candidate.slot != kNoSlot) {
    candidate.cosine *= method_.candidate_bias * Freshness(candidate.slot);
  }
}

Slot TopicModel::LearnPost(const SlicePost& post, Outcome& outcome) {
  Shortlist(post.terms, fit_);
  const float nearest = fit_.near.topics[0].cosine;
  if (nearest < method_.join_cosine || nearest < fit_.near.candidate.cosine) {
    return FeedCandidate(post, outcome);
  }
  Fit(fit_);
  Credit(fit_);
  const Match best = fit_.near.topics[fit_.Best()];
  pool_.book().Note(best.slot, post, best.cosine);
  return pool_.Settle(best.slot, outcome);
}

Slot TopicModel::FeedCandidate(const SlicePost& post, Outcome& outcome) {
  Match home = fit_.near.candidate;
  if (home.cosine < method_.join_cosine) home = {pool_.Found(post.time), kFounderCosine};
  pool_.table().Add(fit_.words, home.slot, 1, kWholePost);
  pool_.book().Note(home.slot, post, home.cosine);
  const Slot slot = pool_.Settle(home.slot, outcome);
  if (pool_.book()[slot].seated || !method_.counts_topics) return slot;

  // No seat was won, so the shortlist stands, and the post is told the best of it.
  if (fit_.near.size == 0) return kNoSlot;
  Fit(fit_);
  const Match best = fit_.near.topics[fit_.Best()];
  pool_.book().Note(best.slot, post, best.cosine);
  return pool_.Settle(best.slot, outcome);
}

void TopicModel::Credit(PostFit& fit) {
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    if (std::abs(fit.weights[k]) < kLeastWeight) continue;
    pool_.table().Add(fit.words, fit.near.topics[k].slot, std::abs(fit.weights[k]), fit.credits[k],
                      method_.is_signed);
  }
}

void TopicModel::ForgetTerms(std::span<const TermId> terms, Outcome& outcome) {
  pool_.ForgetTerms(terms, outcome);
}

std::vector<Topic> TopicModel::Topics(std::size_t limit) const { return pool_.List(limit); }

std::vector<TopicWeight> TopicModel::Infer(std::span<const TermId> terms) const {
  PostFit fit;
  Shortlist(terms, fit);
  if (fit.near.size == 0) return {};
  Fit(fit);
  double total = 0;
  for (std::size_t k = 0; k < fit.near.size; ++k) total += std::abs(fit.weights[k]);
  std::vector<TopicWeight> found;
  for (std::size_t k = 0; k < fit.near.size; ++k) {
    const TopicRecord& record = pool_.book()[fit.near.topics[k].slot];
    if (record.announced && fit.weights[k] >= kLeastWeight) {
      found.push_back({record.id, fit.weights[k] / std::max(total, 1.0)});
    }
  }
  std::ranges::stable_sort(found, std::greater(), &TopicWeight::weight);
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

}  // namespace groundswell::models
