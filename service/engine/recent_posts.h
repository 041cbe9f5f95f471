#pragma once
#include <cstdint>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/chunk_queue.h"
#include "core/result.h"
#include "core/time.h"
#include "engine/post_texts.h"
#include "engine/question.h"
#include "text/vocabulary.h"

namespace groundswell::proto {
class RecentPosts;
}

namespace groundswell::engine {

// The terms and the topics of the latest posts, for search. It holds no text.
// A copy shares most of its memory.
class RecentPosts {
 public:
  RecentPosts(std::vector<std::string> models, std::size_t capacity)
      : models_(std::move(models)), capacity_(capacity) {}

  // `topics` has one for each model. Requires times that never fall, and every post that
  // PostTexts gets, so that the two end together.
  void Add(Time time, const SlicePost& post, std::span<const TopicId> topics,
           const text::Vocabulary& vocabulary);

  // The posts that hold all of `terms`, with their topics in `model`. None that is erased or muted.
  [[nodiscard]] Search::Answer Find(std::span<const TermHash> terms, std::string_view model,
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
    std::vector<std::uint32_t> terms;  // The low bits of hashes, which outlive term ids.
    std::vector<std::uint64_t> topics;
    std::vector<std::uint64_t> keys;
    std::vector<std::uint64_t> authors;

    [[nodiscard]] bool Has(std::size_t post, TermHash term) const;
  };

  [[nodiscard]] bool IsGone(std::size_t chunk, std::size_t post, const PostTexts& texts) const;

  std::vector<std::string> models_;
  std::size_t capacity_;
  ChunkQueue<Chunk> chunks_;
};

}  // namespace groundswell::engine
