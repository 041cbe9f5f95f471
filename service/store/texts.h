#pragma once
#include <span>
#include <vector>

#include "core/alert.h"
#include "core/slice.h"
#include "store/database.h"

namespace groundswell::proto {
class PostText;
}

namespace groundswell::store {

// The store's one copy of each example post. Alerts and history hold only keys, so erasing a text
// here takes it out of them all.
class Texts {
 public:
  explicit Texts(Database& db) : db_(db) {}

  // Passes over posts with no text, and those with one of the marks `erased` (sorted).
  static void Add(std::span<const Example> posts, Time cited, std::span<const Mark> erased,
                  Batch& batch);
  Status Erase(Erasure erasure, Batch& batch) const;
  // Gives a post and its reposts their new text, but for those that `erased` covers otherwise.
  Status Replace(const Edit& edit, std::span<const Mark> erased, Batch& batch) const;
  // Puts back what each post says. One that has been erased stays blank.
  Status Fill(std::vector<Example>& posts) const;

  // Drops the posts that nothing has cited since `horizon`, but for those in `kept` (sorted).
  Status Expire(Time horizon, std::span<const PostKey> kept);
  // Files each post under all its marks. Format 1 has only the author's id.
  Status Reindex();

 private:
  // Those with the mark, and the post with this key.
  Result<std::vector<proto::PostText>> Find(Mark mark, std::optional<PostKey> post) const;

  Database& db_;
};

}  // namespace groundswell::store
