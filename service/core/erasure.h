#pragma once
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "core/record.h"
#include "core/slice.h"

// Which posts an amendment reaches. Each erasure has one mark, and each post a few: an erasure
// reaches the posts that have its mark. Marks are stored.
namespace groundswell {

using Mark = std::uint64_t;
using Marks = absl::InlinedVector<Mark, 8>;

// Where a post's text came from.
struct Provenance {
  PostKey key;
  AuthorKey author;
  std::string_view name;  // Its author's handle, or else id.
  std::string_view ties;  // Marks, end to end, of what it repeats and of its earlier versions.
};

// The `name` in the provenance of an author's posts.
constexpr std::string_view NameOfAuthor(std::string_view id, std::string_view handle) {
  return handle.empty() ? id : handle;
}

// A post's new text. With none, another post has taken its place.
struct Edit {
  PostKey key;
  std::string text;
};

// A post id and an author may be the same string.
constexpr Mark MarkOf(Erasure erasure) {
  return erasure.of == Erasure::Of::kPost ? erasure.key : ~erasure.key;
}
// It stands for the text that the post had before an edit, there and in its reposts.
Erasure WordingOf(PostKey post);
// The same in any case, with or without its '@'.
Erasure OfHandle(std::string_view handle);
// What a deletion, takedown or reinstatement names. An author may be an id or a handle, so it can
// be two.
absl::InlinedVector<Erasure, 2> ErasuresOf(const Record& amendment);

std::string TiesOf(const Post& post);
// The first is the post's own, and the second its wording's.
Marks MarksOf(const Provenance& post);

}  // namespace groundswell
