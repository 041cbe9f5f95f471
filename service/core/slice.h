#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/ids.h"
#include "core/time.h"

namespace groundswell {

// A post as models see it.
struct SlicePost {
  PostSeq seq;
  PostKey key;
  AuthorKey author;
  Time time;  // Its own, so a late post's is earlier than its slice.
  // Distinct, in order of first use, and possibly none. Stop words, muted terms, links, emoji and
  // the names that a reply or repost is addressed to are left out.
  std::span<const TermId> terms;
  bool repost = false;    // The feed says so, or the text starts with "RT @name".
  bool backfill = false;  // Over an hour late. It teaches, but is no evidence of a burst.
};

// Posts of one sealed span of event time, in (time, id) order. A large slice arrives as several
// steps, each with the same `time`. Spans with no posts are not sent, so gaps can be of any length.
struct Slice {
  static constexpr std::size_t kMaxPosts = 1024;

  Time time;  // The latest post time so far, the whole of this slice included. It never falls.
  std::span<const SlicePost> posts;  // Valid during the call only.
};

// A request to forget one post, or all that one author has written.
struct Erasure {
  enum class Of : std::uint8_t { kPost, kAuthor };

  Of of = Of::kPost;
  std::uint64_t key = 0;  // The value of a PostKey or of an AuthorKey.

  [[nodiscard]] bool Covers(PostKey post, AuthorKey author) const {
    return key == (of == Of::kPost ? post.value : author.value);
  }
  friend auto operator<=>(const Erasure&, const Erasure&) = default;
};

}  // namespace groundswell
