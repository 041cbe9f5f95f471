#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/ids.h"
#include "core/style.h"
#include "core/time.h"
#include "core/token.h"

namespace groundswell {

// What became of a record. Each has exactly one fate. Stored by number, so add at the end.
enum class Fate : std::uint8_t {
  kAccepted,
  kDuplicate,  // Its id was seen before.
  kErased,     // Its delete, or its author's takedown, came first.
  kMuted,      // Its author is muted.
  kDelete,     // It asks to forget a post.
  kTakedown,   // It asks to forget an author.
  kControl,    // A feed's own message, or a keep-alive. Not an error.
  kMalformed,  // The fates from here to kBadTime are rejections.
  kInvalidUtf8,
  kTooLarge,
  kTooDeep,
  kNoText,
  kBadTime,
  kEdit,       // It replaces a post's text.
  kReinstate,  // It ends a takedown.
};

inline constexpr auto kFateNames = std::to_array<std::string_view>(
    {"accepted", "duplicate", "erased", "muted", "delete", "takedown", "control", "malformed",
     "invalid_utf8", "too_large", "too_deep", "no_text", "bad_time", "edit", "reinstate"});

constexpr std::string_view Name(Fate fate) { return kFateNames[static_cast<std::size_t>(fate)]; }
constexpr bool IsRejection(Fate fate) { return fate >= Fate::kMalformed && fate <= Fate::kBadTime; }
// It changes what is known of other posts.
constexpr bool IsAmendment(Fate fate) {
  return fate == Fate::kDelete || fate == Fate::kTakedown || fate == Fate::kEdit ||
         fate == Fate::kReinstate;
}

// In a post's text, it opens each line that others wrote: a link's card, or a quoted post.
inline constexpr std::string_view kBorrowedSign = "↳ ";

// A post as a format understood it. The views are valid UTF-8.
struct Post {
  std::string_view id;
  std::string_view text;
  std::string_view author;
  std::string_view handle;  // The author's readable name, where `author` is a number.
  std::string_view lang;
  std::string_view url;
  std::string_view reply_to;       // The id of the post that it answers.
  std::string_view repost_of;      // The id of the post that it repeats.
  std::string_view quote_of;       // The id of the post whose text it holds after its own.
  std::string_view repost_author;  // Who wrote the one that it repeats or quotes.
  std::string_view
      replaces;  // The ids of its own earlier versions, with a space after each but the last.
  std::string_view label;  // Its true topic, when models are being evaluated.
  std::optional<Time> time;
  bool repost = false;

  friend bool operator==(const Post&, const Post&) = default;
};

inline constexpr std::array kPostStrings = {
    &Post::id,       &Post::text,          &Post::author,   &Post::handle,
    &Post::lang,     &Post::url,           &Post::reply_to, &Post::repost_of,
    &Post::quote_of, &Post::repost_author, &Post::replaces, &Post::label};

// A post, an amendment or a rejection, before it has a place in a batch.
struct Parsed {
  Fate fate = Fate::kAccepted;
  Post post;  // An amendment has only its time, its id or author, and an edit its text.
  std::string_view reason;  // Of a rejection. It is for people, and holds no post text.

  friend bool operator==(const Parsed&, const Parsed&) = default;
};

// What is kept of a record that was rejected.
struct Rejected {
  std::string_view reason;
  std::string_view bytes;  // Its start, as it came. It need not be UTF-8.
};

// One post, erasure or skipped message. A raw record gives one, or several if it is a page.
struct Record {
  Fate fate = Fate::kAccepted;  // So far: the engine may yet find it a duplicate, erased or muted.
  Style style;
  Offset offset;
  std::optional<Time> logged;
  Post post;
  PostKey key;
  AuthorKey author;
  std::span<const Token> tokens;
  const Rejected* rejected = nullptr;  // Set if and only if the fate is a rejection.

  [[nodiscard]] Parsed parsed() const {
    return {fate, post, rejected == nullptr ? std::string_view() : rejected->reason};
  }
};

// Where to go on reading a partition.
struct Position {
  Offset next;
  std::uint64_t last_hash = 0;  // Of the record before, to recognise the log again. 0 if unknown.
  Offset empty_until;           // If it is past `next`, only transaction markers lie between.

  friend bool operator==(const Position&, const Position&) = default;
};

// What the parallel stages hand to the engine. It owns all that its records point to.
struct RecordBatch {
  PartitionId partition;
  Position end;
  std::vector<Record> records;
  std::vector<Token> tokens;
  std::unique_ptr<std::pmr::monotonic_buffer_resource> strings;
};

}  // namespace groundswell
