#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "core/slice.h"

namespace groundswell::proto {
class Window;
}

namespace groundswell::detect {

// Counts the posts that can be evidence, from 1; 0 is none. Spans are measured in these and not in
// seconds, so that a surge or a gap in all traffic changes nothing.
using PostIndex = std::int64_t;

// Who wrote a post, and when.
struct Source {
  PostSeq seq;
  PostKey key;
  AuthorKey author;
  Time time;
};

// One clue of one post.
struct Use {
  static constexpr TermId kNoTerm{~0U};

  Clue clue;
  TermId term = kNoTerm;   // The word that was written. The id may since name another.
  std::uint32_t back = 0;  // In posts, to the use of the clue before this one. 0 for none.
};

// The latest posts, as many as fit, with each clue's uses chained from the newest back.
class Window {
 public:
  static constexpr std::size_t kMostUses = 48;  // A longer post keeps its links and first words.

  struct Post {
    Source source;
    std::uint32_t thread = 0;       // Bits of the key of its root, or of what it reposts.
    std::uint32_t development = 0;  // The one that has taken it, if any.
    std::uint8_t uses = 0;
    std::uint8_t replies = 0;  // In its thread, if it is the root. It stops at 255.
    bool reply = false;
    bool repost = false;
    Style style;
  };

  explicit Window(std::size_t most_bytes) : most_bytes_(most_bytes) {}
  void SetCapacity(std::size_t most_bytes);

  // It becomes the newest, and the oldest may go.
  Post& Add(const SlicePost& post, std::span<const Use> uses);

  [[nodiscard]] PostIndex oldest() const { return oldest_; }
  [[nodiscard]] PostIndex newest() const { return newest_; }
  [[nodiscard]] bool Holds(PostIndex at) const { return at >= oldest_ && at <= newest_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  // 0 if it does not hold that post.
  [[nodiscard]] PostIndex IndexOf(PostSeq seq) const;

  // These require a post that it holds.
  Post& At(PostIndex at) { return ChunkOf(at).posts[PlaceOf(at)]; }
  [[nodiscard]] const Post& At(PostIndex at) const { return ChunkOf(at).posts[PlaceOf(at)]; }
  [[nodiscard]] std::span<const Use> UsesOf(PostIndex at) const {
    const Chunk& chunk = ChunkOf(at);
    return {chunk.uses.data() + chunk.starts[PlaceOf(at)],
            chunk.uses.data() + chunk.starts[PlaceOf(at) + 1]};
  }
  // Null if the post lacks the clue.
  [[nodiscard]] const Use* Find(PostIndex at, Clue clue) const {
    const std::span<const Use> uses = UsesOf(at);
    const auto found = std::ranges::find(uses, clue, &Use::clue);
    return found == uses.end() ? nullptr : &*found;
  }
  // The post before this one that has the clue, or 0 if it holds none.
  [[nodiscard]] PostIndex Before(PostIndex at, Clue clue) const {
    const Use* const use = Find(at, clue);
    return use != nullptr && use->back > 0 && Holds(at - use->back) ? at - use->back : 0;
  }

  void Save(proto::Window& saved) const;
  // Requires a new window. False if the message is damaged.
  [[nodiscard]] bool Restore(const proto::Window& saved);

 private:
  static constexpr std::size_t kChunkPosts = 32;

  struct Chunk {
    std::vector<Use> uses;
    std::array<std::uint16_t, kChunkPosts + 1> starts{};  // Of each post's uses.
    std::array<Post, kChunkPosts> posts;
  };
  // A post that is answered again and again for long, such as a live thread's, is a place and no
  // conversation: the answers to it count as top-level posts.
  struct Venue {
    std::uint32_t key = 0;
    std::uint32_t answers = 0;
    Time since;
  };

  [[nodiscard]] std::size_t Offset(PostIndex at) const { return at - oldest_; }
  [[nodiscard]] std::size_t PlaceOf(PostIndex at) const { return Offset(at) % kChunkPosts; }
  Chunk& ChunkOf(PostIndex at) { return chunks_[Offset(at) / kChunkPosts]; }
  [[nodiscard]] const Chunk& ChunkOf(PostIndex at) const {
    return chunks_[Offset(at) / kChunkPosts];
  }
  Post& Append(const Post& post, std::span<const Use> uses);
  void DropOldest();
  bool IsVenue(const SlicePost& answer);
  // Null if it is not held, and now and then if it is.
  Post* FindPost(std::uint32_t key);

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::deque<Chunk> chunks_;
  PostIndex oldest_ = 1;
  PostIndex newest_ = 0;
  std::array<Venue, 32> venues_;
  // The low bits of the latest post's index, by those of its key. Made when it is first needed.
  std::vector<std::uint32_t> by_key_;
};

}  // namespace groundswell::detect
