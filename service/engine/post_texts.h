#pragma once
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "core/alert.h"
#include "core/chunk_queue.h"
#include "core/recent_keys.h"
#include "core/record.h"
#include "core/result.h"
#include "core/slice.h"
#include "engine/post_columns.h"

namespace groundswell::proto {
class PostTexts;
}

namespace groundswell::engine {

// The engine's one copy of what posts say: the recent ones, and the older ones that models cite.
// It also knows what has been erased, so that no erased text leaves it or is saved.
// A copy shares most of its memory.
class PostTexts {
 public:
  static constexpr std::size_t kRetiredAtOnce = 16'384;
  static constexpr std::size_t kLongestText = 1200;  // Bytes. A longer one is shown cut.

  using Citer = std::function<void(std::vector<PostSeq>&)>;

  explicit PostTexts(std::size_t erasures_remembered) : erased_(erasures_remembered) {}

  PostSeq Add(const Record& record, Time time);
  // Lets go of the posts that are no longer recent and that `cite` does not append. Call it after
  // each step; it only has work once in kRetiredAtOnce posts.
  void Retire(const Citer& cite);

  // An erasure hides text from its arrival, but changes results only from its slice on.
  void Hide(Erasure erasure) { hidden_.insert(KeyOf(erasure)); }
  void Erase(Erasure erasure);
  [[nodiscard]] bool IsErased(PostKey post, AuthorKey author) const;
  [[nodiscard]] bool IsHidden(PostKey post, AuthorKey author) const;

  // Nothing if it is gone or erased. It may be hidden.
  [[nodiscard]] std::optional<Example> Find(PostSeq seq) const;

  [[nodiscard]] std::size_t cited() const { return cited_.size(); }
  [[nodiscard]] std::size_t cited_cap() const { return sweep_at_; }
  [[nodiscard]] const RecentKeys& erased() const { return erased_; }

  void Save(proto::PostTexts& out) const;
  Status Restore(const proto::PostTexts& saved);

 private:
  static constexpr std::size_t kChunkPosts = 2048;  // Small enough for the allocator to reuse.

  static std::uint64_t KeyOf(Erasure erasure);
  [[nodiscard]] std::size_t recent() const {
    return (recent_.size() - 1) * kChunkPosts + recent_.last().size();
  }
  [[nodiscard]] std::optional<PostColumns::Row> RowOf(PostSeq seq) const;
  [[nodiscard]] PostColumns WithErasedBlank(const PostColumns& posts) const;

  ChunkQueue<PostColumns> recent_;
  std::uint64_t first_seq_ = 0;
  PostColumns cited_;
  std::vector<PostSeq> cited_seqs_;        // Ascending.
  std::size_t sweep_at_ = kRetiredAtOnce;  // Posts that are no longer cited go at this many.
  RecentKeys erased_;
  std::size_t erasures_since_purge_ = 0;
  absl::flat_hash_set<std::uint64_t> hidden_;
};

}  // namespace groundswell::engine
