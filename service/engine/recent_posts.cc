#include "engine/recent_posts.h"

#include <algorithm>

#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t kMostBuckets = 120;
constexpr std::size_t kMostTermsOfPost = 64;  // Bounds the memory; a longer post keeps its first.

// The shortest round step that covers the span.
Duration StepFor(Duration span) {
  constexpr Duration kSteps[] = {1s, 5s, 15s, 1min, 5min, 15min, 1h, 6h, 24h};
  const auto* const found =
      std::ranges::find_if(kSteps, [span](Duration step) { return span < step * kMostBuckets; });
  return found == std::end(kSteps) ? 24h : *found;
}

}  // namespace

bool RecentPosts::Chunk::Has(std::size_t post, TermHash term) const {
  const auto end = terms.begin() + ends[post];
  return std::find(terms.begin() + (post == 0 ? 0 : ends[post - 1]), end,
                   static_cast<std::uint32_t>(term.value)) != end;
}

bool RecentPosts::IsGone(std::size_t chunk, std::size_t post, const PostTexts& texts) const {
  const PostSeq seq{texts.next_seq().value - size() + chunk * kChunkPosts + post};
  return texts.IsGone(seq, {chunks_[chunk].keys[post]}, {chunks_[chunk].authors[post]});
}

void RecentPosts::Add(Time time, const SlicePost& post, std::span<const TopicId> topics,
                      const text::Vocabulary& vocabulary) {
  if (chunks_.last().times.size() >= kChunkPosts) {
    chunks_.Push({});
    while (chunks_.size() > 1 && chunks_.size() * kChunkPosts > capacity_) chunks_.PopFront();
  }
  Chunk& chunk = chunks_.last();
  for (const TermId term : post.terms.first(std::min(post.terms.size(), kMostTermsOfPost))) {
    chunk.terms.push_back(static_cast<std::uint32_t>(vocabulary.HashOf(term).value));
  }
  for (const TopicId topic : topics) chunk.topics.push_back(topic.value);
  chunk.keys.push_back(post.key.value);
  chunk.authors.push_back(post.author.value);
  chunk.ends.push_back(chunk.terms.size());
  chunk.times.push_back(ToMillis(time));
}

Search::Answer RecentPosts::Find(std::span<const TermHash> terms, std::string_view model,
                                 const PostTexts& texts) const {
  Search::Answer matches;
  if (size() == 0) return matches;
  const std::size_t column = std::ranges::find(models_, model) - models_.begin();
  const std::int64_t last = chunks_.last().times.back();
  matches.step = StepFor(Duration(last - chunks_[0].times.front()));
  const std::int64_t step = matches.step.count();
  const std::int64_t first = std::max(chunks_[0].times.front() / step, last / step - kMostBuckets);
  for (std::int64_t each = first; each <= last / step; ++each)
    matches.volume.push_back({FromMillis(each * step)});

  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    const Chunk& chunk = chunks_[i];
    for (std::size_t post = 0; post < chunk.times.size(); ++post) {
      if (chunk.times[post] < first * step) continue;
      Search::Bucket& bucket = matches.volume[chunk.times[post] / step - first];
      ++bucket.posts;
      const auto is_held = [&](TermHash term) { return chunk.Has(post, term); };
      if (!std::ranges::all_of(terms, is_held) || IsGone(i, post, texts)) continue;
      ++bucket.matching;
      ++matches.posts;
      const TopicId topic{column < models_.size() ? chunk.topics[post * models_.size() + column]
                                                  : 0};
      if (topic != kNoTopic) ++matches.by_topic[topic];
    }
  }
  return matches;
}

RecentPosts::Remains RecentPosts::RemainsOf(TopicId topic, std::span<const TermHash> terms,
                                            const PostTexts& texts) const {
  Remains remains{.has_term = std::vector<bool>(terms.size())};
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    const Chunk& chunk = chunks_[i];
    for (auto at = chunk.topics.begin();
         (at = std::find(at, chunk.topics.end(), topic.value)) != chunk.topics.end(); ++at) {
      const std::size_t post = (at - chunk.topics.begin()) / models_.size();
      const bool is_gone = IsGone(i, post, texts);
      ++(is_gone ? remains.gone : remains.kept);
      for (std::size_t term = 0; !is_gone && term < terms.size(); ++term)
        remains.has_term[term] = remains.has_term[term] || chunk.Has(post, terms[term]);
    }
  }
  return remains;
}

std::size_t RecentPosts::size() const {
  return (chunks_.size() - 1) * kChunkPosts + chunks_.last().times.size();
}

void RecentPosts::Save(proto::RecentPosts& out) const {
  out.mutable_models()->Assign(models_.begin(), models_.end());
  if (size() == 0) return;
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    const Chunk& chunk = chunks_[i];
    proto::RecentPosts::Chunk& added = *out.add_chunks();
    added.mutable_time()->Add(chunk.times.begin(), chunk.times.end());
    added.mutable_end()->Add(chunk.ends.begin(), chunk.ends.end());
    added.mutable_term()->Add(chunk.terms.begin(), chunk.terms.end());
    added.mutable_key()->Add(chunk.keys.begin(), chunk.keys.end());
    added.mutable_author()->Add(chunk.authors.begin(), chunk.authors.end());
    added.mutable_topic()->Add(chunk.topics.begin(), chunk.topics.end());
  }
}

Status RecentPosts::Restore(const proto::RecentPosts& saved) {
  const Error damaged{Code::kDamaged, "the stored assignments are damaged"};

  const int width = saved.models_size();
  std::vector<int> columns;
  columns.reserve(models_.size());
  for (const std::string& model : models_) {
    columns.push_back(
        static_cast<int>(std::ranges::find(saved.models(), model) - saved.models().begin()));
  }
  for (const proto::RecentPosts::Chunk& each : saved.chunks()) {
    const int size = each.time_size();
    if (size == 0 || each.end_size() != size || each.topic_size() != size * width ||
        !std::ranges::is_sorted(each.end()) ||
        std::cmp_not_equal(each.end(size - 1), each.term_size())) {
      return damaged;
    }
    if (!chunks_.last().times.empty()) chunks_.Push({});
    Chunk& chunk = chunks_.last() = {.times = {each.time().begin(), each.time().end()},
                                     .ends = {each.end().begin(), each.end().end()},
                                     .terms = {each.term().begin(), each.term().end()},
                                     .keys = {each.key().begin(), each.key().end()},
                                     .authors = {each.author().begin(), each.author().end()}};
    chunk.keys.resize(size);
    chunk.authors.resize(size);
    for (int post = 0; post < size; ++post) {
      for (const int column : columns)
        chunk.topics.push_back(column < width ? each.topic(post * width + column) : 0);
    }
  }
  return {};
}

}  // namespace groundswell::engine
