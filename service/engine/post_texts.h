#pragma once
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include <deque>
#include "core/alert.h"
#include "core/chunk_queue.h"
#include "core/erased.h"
#include "core/record.h"
#include "core/result.h"
#include "core/slice.h"
#include "engine/post_columns.h"
#include "text/mutes.h"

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

  using Citer = std::function<void(std::vector<PostSeq>&)>;

  // Posts stop being recent sooner when their strings take over `recent_bytes`.
  PostTexts(std::size_t erasures_remembered, std::size_t recent_bytes)
      : most_bytes_(recent_bytes), erased_(erasures_remembered) {}

  PostSeq Add(const Record& record, Time time);
  // Lets go of the posts that are no longer recent and that `cite` does not append. Call it after
  // each step; it only has work once in kRetiredAtOnce posts.
  void Retire(const Citer& cite);

  // An amendment hides text from its arrival, but changes results only from its slice on.
  void Hide(Erasure erasure) { hidden_.insert(MarkOf(erasure)); }
  void Erase(Erasure erasure);
  // Lets later posts in again. What was erased stays so.
  void Reinstate(Erasure erasure);
  // Of the posts that it has by now.
  void Replace(const Edit& edit);
  // A muted author's posts are as good as erased, until the mute is removed.
  text::Mutes& muted() { return muted_; }

  // Whether a post that it was given is erased or muted. It need not have it any longer.
  [[nodiscard]] bool IsGone(PostSeq seq, PostKey post, AuthorKey author) const;
  // The same but for mutes, and also by what the post repeats.
  [[nodiscard]] bool IsErased(PostSeq seq, PostKey post, AuthorKey author, PostKey repost_of) const;
  // The key of one that is gone, if it has it.
  [[nodiscard]] std::optional<PostKey> KeyIfGone(PostSeq seq) const;
  [[nodiscard]] bool IsHidden(const Provenance& post) const;
  // Nothing if it has left, or is erased or muted. It may be hidden.
  [[nodiscard]] std::optional<Example> Find(PostSeq seq) const;

  [[nodiscard]] PostSeq next_seq() const { return {first_seq_ + recent()}; }
  [[nodiscard]] std::size_t cited() const { return cited_.size(); }
  [[nodiscard]] std::size_t cited_cap() const { return sweep_at_; }
  [[nodiscard]] const Erased& erased() const { return erased_; }

  // A proto::PostTexts, made a chunk at a time so that the texts are copied only once.
  [[nodiscard]] std::string Save() const;
  Status Restore(const proto::PostTexts& saved);

 private:
  static constexpr std::size_t kChunkPosts = 2048;  // Small enough for the allocator to reuse.

  static constexpr std::size_t kBytesBesideStrings = 64;  // Of a saved post.
  static constexpr std::size_t kMostEdits = 2048;         // That wait for a purge.

  struct Replacement {
    std::string text;
    PostSeq before;
  };

  [[nodiscard]] std::size_t recent() const {
    return (recent_.size() - 1) * kChunkPosts + recent_.last().size();
  }
  // How many of the oldest chunks are no longer recent.
  [[nodiscard]] std::size_t ChunksToRetire() const;
  // As it stands: with its new text if it was edited, and with no strings if it is erased.
  [[nodiscard]] PostColumns::Row Amended(PostColumns::Row row, PostSeq seq) const;
  [[nodiscard]] std::optional<PostColumns::Row> RowOf(PostSeq seq) const;
  [[nodiscard]] bool IsGone(PostColumns::Row row) const;
  [[nodiscard]] PostColumns AmendedChunk(std::size_t index) const;
  [[nodiscard]] PostColumns AmendedCited() const;
  // Writes the amendments into the rows.
  void Purge();

  std::size_t most_bytes_;
  ChunkQueue<PostColumns> recent_;
  // What each chunk was given. Erasures leave it alone, since a restart applies them sooner.
  std::deque<std::size_t> recent_bytes_ = {0};
  std::uint64_t first_seq_ = 0;
  PostColumns cited_;
  std::vector<PostSeq> cited_seqs_;        // Ascending.
  std::size_t sweep_at_ = kRetiredAtOnce;  // Posts that are no longer cited go at this many.
  Erased erased_;
  std::size_t erasures_since_purge_ = 0;
  absl::flat_hash_set<Mark> hidden_;
  absl::flat_hash_map<Mark, Replacement> edits_;
  text::Mutes muted_;
};

}  // namespace groundswell::engine
