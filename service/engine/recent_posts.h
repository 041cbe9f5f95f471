#pragma once
#include <cstdint>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_set.h>
#include <functional>
#include "core/chunk_queue.h"
#include "core/result.h"
#include "core/time.h"
#include "engine/post_texts.h"
#include "engine/question.h"

namespace groundswell::proto {
class RecentPosts;
}

namespace groundswell::engine {

// The topics of the latest posts, and their terms and other keys as a text::Passage gives them.
// It holds no text.
// A copy shares most of its memory.
class RecentPosts {
 public:
  using Key = std::uint32_t;  // The low bits of a term's hash, which outlives its id.

  static Key KeyOf(TermHash term) { return static_cast<Key>(term.value); }

  RecentPosts(std::vector<std::string> models, std::size_t capacity)
      : models_(std::move(models)), capacity_(capacity) {}

  // `topics` has one for each model. Requires times that never fall, and every post that
  // PostTexts gets, so that the two end together.
  void Add(Time time, const SlicePost& post, std::span<const TopicId> topics,
           std::span<const TermHash> keys, std::span<const TermHash> stems);

  // From now on the post and its reposts so far have these terms. None, if it was replaced.
  void Replace(PostKey post, std::span<const TermHash> terms, PostSeq before);

  // The terms that only erased posts had, and edited ones before their edits.
  struct Orphans {
    Time since;  // Of the oldest post that is known.
    absl::flat_hash_set<Key> of_all;
    absl::btree_map<TopicId, absl::flat_hash_set<Key>> by_topic;
  };
  // Forgets those posts' terms, so each is reported once.
  Orphans Clear(const PostTexts& texts);
  [[nodiscard]] std::size_t edits_waiting() const { return edits_.size(); }

  // The posts that are `wanted`, with their topics in `model`. None that is erased or muted.
  using Test = std::function<bool(std::span<const Key> keys, PostSeq seq)>;
  [[nodiscard]] Search::Answer Find(const Test& wanted, std::string_view model,
                                    const PostTexts& texts) const;

  // What is left of one topic's posts.
  struct Remains {
    std::size_t kept = 0;
    std::size_t gone = 0;
    std::vector<bool> has_term;  // For each that was asked about, whether one that is kept has it.
  };
  [[nodiscard]] Remains RemainsOf(TopicId topic, std::span<const TermHash> terms,
                                  const PostTexts& texts) const;

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  void Save(proto::RecentPosts& out) const;
  // A model that is new has no topics for the stored posts.
  Status Restore(const proto::RecentPosts& saved);

 private:
  static constexpr std::size_t kChunkPosts = 4096;

  struct Chunk {
    std::vector<std::int64_t> times;
    std::vector<std::uint32_t> ends;
    std::vector<Key> terms;
    std::vector<std::uint64_t> topics;
    std::vector<std::uint64_t> keys;
    std::vector<std::uint64_t> authors;
    std::vector<std::uint64_t> originals;  // What each repeats, or 0.

    [[nodiscard]] std::span<const Key> TermsOf(std::size_t post) const;
  };
  struct Replacement {
    std::vector<Key> terms;
    PostSeq before;
  };
  // One post, by its chunk and its place there.
  struct Place {
    const Chunk& chunk;
    std::size_t post;
    PostSeq seq;
  };

  [[nodiscard]] Place PlaceOf(std::size_t chunk, std::size_t post, const PostTexts& texts) const;
  // Null unless an edit waits for it.
  [[nodiscard]] const Replacement* EditOf(const Place& place) const;
  [[nodiscard]] std::span<const Key> KeysOf(const Place& place) const;
  // Whether the oldest chunk must go.
  [[nodiscard]] bool IsFull() const;
  [[nodiscard]] static bool IsGone(const Place& place, const PostTexts& texts);
  [[nodiscard]] std::span<const std::uint64_t> TopicsOf(const Chunk& chunk, std::size_t post) const;
  // Rewrites a chunk as its posts now stand, and adds what they had before to `lost`.
  void ClearChunk(std::size_t index, const PostTexts& texts, Orphans& lost);

  std::vector<std::string> models_;
  std::size_t capacity_;
  ChunkQueue<Chunk> chunks_;
  absl::btree_map<PostKey, Replacement> edits_;  // Until the next Clear.
};

}  // namespace groundswell::engine
