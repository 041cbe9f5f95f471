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

void RecentPosts::Add(Time time, std::span<const TermId> terms, std::span<const TopicId> topics,
                      const text::Vocabulary& vocabulary) {
  if (chunks_.last().times.size() >= kChunkPosts) {
    chunks_.Push({});
    while (chunks_.size() > 1 && chunks_.size() * kChunkPosts > capacity_) chunks_.PopFront();
  }
  Chunk& chunk = chunks_.last();
  for (const TermId term : terms.first(std::min(terms.size(), kMostTermsOfPost))) {
    chunk.terms.push_back(static_cast<std::uint32_t>(vocabulary.HashOf(term).value));
  }
  for (const TopicId topic : topics) chunk.topics.push_back(topic.value);
  chunk.ends.push_back(chunk.terms.size());
  chunk.times.push_back(ToMillis(time));
}

Search::Answer RecentPosts::Find(std::span<const TermHash> terms, std::string_view model) const {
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
    for (std::size_t post = 0, begin = 0; post < chunk.times.size(); begin = chunk.ends[post++]) {
      if (chunk.times[post] < first * step) continue;
      Search::Bucket& bucket = matches.volume[chunk.times[post] / step - first];
      ++bucket.posts;
      const auto own = std::span(chunk.terms).subspan(begin, chunk.ends[post] - begin);
      const auto is_held = [own](TermHash term) {
        return std::ranges::find(own, static_cast<std::uint32_t>(term.value)) != own.end();
      };
      if (!std::ranges::all_of(terms, is_held)) continue;
      ++bucket.matching;
      ++matches.posts;
      const TopicId topic{column < models_.size() ? chunk.topics[post * models_.size() + column]
                                                  : 0};
      if (topic != kNoTopic) ++matches.by_topic[topic];
    }
  }
  return matches;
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
                                     .terms = {each.term().begin(), each.term().end()}};
    for (int post = 0; post < size; ++post) {
      for (const int column : columns)
        chunk.topics.push_back(column < width ? each.topic(post * width + column) : 0);
    }
  }
  return {};
}

}  // namespace groundswell::engine
