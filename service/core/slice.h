#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/ids.h"
#include "core/style.h"
#include "core/time.h"

namespace groundswell {

// What the detector counts: a link, a word in any of its forms, or a name of two words. Stored,
// as bits of a hash.
struct Clue {
  static constexpr std::uint32_t kLinkBit = 1;
  static constexpr std::uint32_t kNameBit = 2;  // Of one that is no link.

  std::uint32_t value = 0;

  [[nodiscard]] bool is_link() const { return (value & kLinkBit) != 0; }
  [[nodiscard]] bool is_name() const { return (value & (kLinkBit | kNameBit)) == kNameBit; }
  friend constexpr auto operator<=>(Clue, Clue) = default;
  template <typename State>
  friend State AbslHashValue(State state, Clue clue) {
    return State::combine(std::move(state), clue.value);
  }
};

// A post as models see it.
struct SlicePost {
  PostSeq seq;
  PostKey key;
  AuthorKey author;
  Time time;  // Its own, so a late post's is earlier than its slice.
  // Distinct, in order of first use, and possibly none. Stop words, muted terms, links, emoji and
  // the names that a reply or repost is addressed to are left out.
  std::span<const TermId> terms;
  bool repost = false;    // The feed or its text says so, or its words are mostly borrowed.
  bool backfill = false;  // Over an hour late. It teaches, but is no evidence of a burst.
  Style style;
  PostKey reply_to;  // Both are 0 for none.
  PostKey repost_of;
  // What else can tie it to other posts: its links and names, and the words inside a #HashTag.
  std::span<const Clue> more_clues;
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
