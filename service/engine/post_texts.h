#pragma once
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/alert.h"
#include "core/record.h"
#include "core/result.h"
#include "core/slice.h"
#include "engine/recent_keys.h"

namespace groundswell::proto {
class PostTexts;
}

namespace groundswell::engine {

// The engine's one copy of what posts say: the recent ones, and the older ones that models cite.
// It also knows what has been erased, so that no erased text leaves it or is saved.
class PostTexts {
 public:
  static constexpr std::size_t kChunkPosts = 16'384;
  static constexpr std::size_t kLongestText = 1200;  // Bytes. A longer one is shown cut.

  using Citer = std::function<void(std::vector<PostSeq>&)>;

  explicit PostTexts(std::size_t erasures_remembered) : erased_(erasures_remembered) {}

  PostSeq Add(const Record& record, Time time);
  // Lets go of the posts that are no longer recent and that `cite` does not append. Call it after
  // each step; it only has work once in kChunkPosts posts.
  void Retire(const Citer& cite);

  // An erasure hides text from its arrival, but changes results only from its slice on.
  void Hide(Erasure erasure) { hidden_.insert(KeyOf(erasure)); }
  void Erase(Erasure erasure);
  [[nodiscard]] bool IsErased(PostKey post, AuthorKey author) const;
  [[nodiscard]] bool IsHidden(const Example& example) const;

  // Nothing if it is gone or erased. It may be hidden.
  [[nodiscard]] std::optional<Example> Find(PostSeq seq) const;

  [[nodiscard]] std::size_t cited() const { return cited_.size(); }
  [[nodiscard]] std::size_t cited_cap() const { return sweep_at_; }
  [[nodiscard]] const RecentKeys& erased() const { return erased_; }

  void Save(proto::PostTexts& out) const;
  Status Restore(const proto::PostTexts& saved);

 private:
  static constexpr std::size_t kStringsPerPost = 5;

  // Columns, so that adding a post allocates nothing and saving is a few copies.
  struct Chunk {
    std::vector<std::uint64_t> keys;
    std::vector<std::uint64_t> authors;
    std::vector<std::int64_t> times;
    std::vector<std::uint32_t> ends;
    std::string bytes;
  };

  static std::uint64_t KeyOf(Erasure erasure);
  static std::optional<Example> Read(const Chunk& chunk, std::size_t index);
  void ZeroErased(const Chunk& chunk, std::string& bytes) const;
  void Purge();

  std::deque<Chunk> chunks_;
  std::uint64_t first_seq_ = 0;
  std::map<PostSeq, Example> cited_;
  std::size_t sweep_at_ = kChunkPosts;  // Posts that are no longer cited go when there are so many.
  RecentKeys erased_;
  std::size_t erasures_since_purge_ = 0;
  absl::flat_hash_set<std::uint64_t> hidden_;
};

}  // namespace groundswell::engine
