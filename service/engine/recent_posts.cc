#include "engine/recent_posts.h"

#include <algorithm>

#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t kMostBuckets = 120;
constexpr std::size_t kMostKeysOfPost = 4096;  // A longer post keeps its first.
constexpr std::size_t kMeanKeysOfPost = 64;    // With more, fewer posts are kept.

// The shortest round step that covers the span.
Duration StepFor(Duration span) {
  constexpr Duration kSteps[] = {1s, 5s, 15s, 1min, 5min, 15min, 1h, 6h, 24h};
  const auto* const found =
      std::ranges::find_if(kSteps, [span](Duration step) { return span < step * kMostBuckets; });
  return found == std::end(kSteps) ? 24h : *found;
}

}  // namespace

std::span<const RecentPosts::Key> RecentPosts::Chunk::TermsOf(std::size_t post) const {
  return std::span(terms).first(ends[post]).subspan(post == 0 ? 0 : ends[post - 1]);
}

std::span<const std::uint64_t> RecentPosts::TopicsOf(const Chunk& chunk, std::size_t post) const {
  return std::span(chunk.topics).subspan(post * models_.size(), models_.size());
}

RecentPosts::Place RecentPosts::PlaceOf(std::size_t chunk, std::size_t post,
                                        const PostTexts& texts) const {
  return {chunks_[chunk], post, {texts.next_seq().value - size() + chunk * kChunkPosts + post}};
}

const RecentPosts::Replacement* RecentPosts::EditOf(const Place& place) const {
  if (edits_.empty()) return nullptr;
  for (const auto* keys : {&place.chunk.keys, &place.chunk.originals}) {
    const auto edit = edits_.find({(*keys)[place.post]});
    if (edit != edits_.end() && place.seq < edit->second.before) return &edit->second;
  }
  return nullptr;
}

std::span<const RecentPosts::Key> RecentPosts::KeysOf(const Place& place) const {
  const Replacement* const edit = EditOf(place);
  return edit != nullptr ? edit->terms : place.chunk.TermsOf(place.post);
}

bool RecentPosts::IsFull() const {
  std::size_t keys = 0;
  for (std::size_t i = 0; i < chunks_.size(); ++i) keys += chunks_[i].terms.size();
  return chunks_.size() * kChunkPosts > capacity_ || keys > capacity_ * kMeanKeysOfPost;
}

bool RecentPosts::IsGone(const Place& place, const PostTexts& texts) {
  return texts.IsGone(place.seq, {place.chunk.keys[place.post]}, {place.chunk.authors[place.post]});
}

void RecentPosts::Add(Time time, const SlicePost& post, std::span<const TopicId> topics,
                      std::span<const TermHash> keys, std::span<const TermHash> stems) {
  if (chunks_.last().times.size() >= kChunkPosts) {
    chunks_.Push({});
    while (chunks_.size() > 1 && IsFull()) chunks_.PopFront();
  }
  Chunk& chunk = chunks_.last();
  for (const std::span<const TermHash> list : {keys, stems}) {
    for (const TermHash key : list.first(std::min(list.size(), kMostKeysOfPost)))
      chunk.terms.push_back(KeyOf(key));
  }
  for (const TopicId topic : topics) chunk.topics.push_back(topic.value);
  chunk.keys.push_back(post.key.value);
  chunk.authors.push_back(post.author.value);
  chunk.originals.push_back(post.repost_of.value);
  chunk.ends.push_back(chunk.terms.size());
  chunk.times.push_back(ToMillis(time));
}

void RecentPosts::Replace(PostKey post, std::span<const TermHash> terms, PostSeq before) {
  Replacement& edit = edits_[post] = {.before = before};
  for (const TermHash term : terms.first(std::min(terms.size(), kMostKeysOfPost)))
    edit.terms.push_back(KeyOf(term));
}

void RecentPosts::ClearChunk(std::size_t index, const PostTexts& texts, Orphans& lost) {
  const Chunk& chunk = chunks_[index];
  std::vector<Key> terms;
  std::vector<std::uint32_t> ends;
  for (std::size_t post = 0; post < chunk.times.size(); ++post) {
    const Place place = PlaceOf(index, post, texts);
    const std::span<const Key> had = chunk.TermsOf(post);
    std::span<const Key> has = had;
    if (const Replacement* const edit = EditOf(place)) has = edit->terms;
    if (!has.empty() && texts.IsErased(place.seq, {chunk.keys[post]}, {chunk.authors[post]},
                                       {chunk.originals[post]})) {
      has = {};
    }
    terms.insert(terms.end(), has.begin(), has.end());
    ends.push_back(terms.size());
    if (had.empty() || has.data() == had.data()) continue;
    lost.of_all.insert(had.begin(), had.end());
    for (const std::uint64_t topic : TopicsOf(chunk, post)) {
      if (TopicId{topic} != kNoTopic) lost.by_topic[{topic}].insert(had.begin(), had.end());
    }
  }
  if (terms == chunk.terms && ends == chunk.ends) return;
  Chunk cleared = chunk;
  cleared.terms = std::move(terms);
  cleared.ends = std::move(ends);
  chunks_.Replace(index, std::move(cleared));
}

RecentPosts::Orphans RecentPosts::Clear(const PostTexts& texts) {
  Orphans lost{.since = FromMillis(size() == 0 ? 0 : chunks_[0].times.front())};
  for (std::size_t i = 0; i < chunks_.size(); ++i) ClearChunk(i, texts, lost);
  edits_.clear();
  if (lost.of_all.empty()) return lost;
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    const Chunk& chunk = chunks_[i];
    for (std::size_t post = 0; post < chunk.times.size(); ++post) {
      for (const Key term : chunk.TermsOf(post)) lost.of_all.erase(term);
      for (const std::uint64_t topic : TopicsOf(chunk, post)) {
        const auto found = lost.by_topic.find({topic});
        if (found == lost.by_topic.end()) continue;
        for (const Key term : chunk.TermsOf(post)) found->second.erase(term);
      }
    }
  }
  return lost;
}

Search::Answer RecentPosts::Find(const Test& wanted, std::string_view model,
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
      const Place place = PlaceOf(i, post, texts);
      if (!wanted(KeysOf(place), place.seq) || IsGone(place, texts)) continue;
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
      const Place place = PlaceOf(i, (at - chunk.topics.begin()) / models_.size(), texts);
      const bool is_gone = IsGone(place, texts);
      ++(is_gone ? remains.gone : remains.kept);
      for (std::size_t term = 0; !is_gone && term < terms.size(); ++term)
        remains.has_term[term] =
            remains.has_term[term] || std::ranges::count(KeysOf(place), KeyOf(terms[term])) > 0;
    }
  }
  return remains;
}

std::size_t RecentPosts::size() const {
  return (chunks_.size() - 1) * kChunkPosts + chunks_.last().times.size();
}

void RecentPosts::Save(proto::RecentPosts& out) const {
  out.mutable_models()->Assign(models_.begin(), models_.end());
  for (const auto& [post, edit] : edits_) {
    proto::RecentPosts::Edit& added = *out.add_edits();
    added.set_key(post.value);
    added.set_before(edit.before.value);
    added.mutable_term()->Add(edit.terms.begin(), edit.terms.end());
  }
  if (size() == 0) return;
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    const Chunk& chunk = chunks_[i];
    proto::RecentPosts::Chunk& added = *out.add_chunks();
    added.mutable_time()->Add(chunk.times.begin(), chunk.times.end());
    added.mutable_end()->Add(chunk.ends.begin(), chunk.ends.end());
    added.mutable_term()->Add(chunk.terms.begin(), chunk.terms.end());
    added.mutable_key()->Add(chunk.keys.begin(), chunk.keys.end());
    added.mutable_author()->Add(chunk.authors.begin(), chunk.authors.end());
    added.mutable_repost_of()->Add(chunk.originals.begin(), chunk.originals.end());
    added.mutable_topic()->Add(chunk.topics.begin(), chunk.topics.end());
  }
}

Status RecentPosts::Restore(const proto::RecentPosts& saved) {
  const Error damaged{Code::kDamaged, "the stored assignments are damaged"};

  for (const proto::RecentPosts::Edit& edit : saved.edits())
    edits_[{edit.key()}] = {{edit.term().begin(), edit.term().end()}, {edit.before()}};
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
    Chunk& chunk =
        chunks_.last() = {.times = {each.time().begin(), each.time().end()},
                          .ends = {each.end().begin(), each.end().end()},
                          .terms = {each.term().begin(), each.term().end()},
                          .keys = {each.key().begin(), each.key().end()},
                          .authors = {each.author().begin(), each.author().end()},
                          .originals = {each.repost_of().begin(), each.repost_of().end()}};
    chunk.keys.resize(size);
    chunk.authors.resize(size);
    chunk.originals.resize(size);
    for (int post = 0; post < size; ++post) {
      for (const int column : columns)
        chunk.topics.push_back(column < width ? each.topic(post * width + column) : 0);
    }
  }
  return {};
}

}  // namespace groundswell::engine
