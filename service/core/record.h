#pragma once
#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.h"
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
  kMalformed,  // The fates from here on are rejections.
  kInvalidUtf8,
  kTooLarge,
  kTooDeep,
  kNoText,
  kBadTime,
};

inline constexpr auto kFateNames = std::to_array<std::string_view>(
    {"accepted", "duplicate", "erased", "muted", "delete", "takedown", "control", "malformed",
     "invalid_utf8", "too_large", "too_deep", "no_text", "bad_time"});

constexpr std::string_view Name(Fate fate) { return kFateNames[static_cast<std::size_t>(fate)]; }
constexpr bool IsRejection(Fate fate) { return fate >= Fate::kMalformed; }

// Bytes as a feed gives them.
struct RawRecord {
  Offset offset;
  std::optional<Time> logged;  // When it entered the log. Files do not say.
  std::uint32_t begin = 0;     // In RawBatch::bytes.
  std::uint32_t size = 0;
};

// Consecutive records of one partition.
struct RawBatch {
  // A longer record is refused unread. A page of 500 X search results takes about 2 MiB.
  static constexpr std::size_t kLargestRecord = 4 << 20;

  PartitionId partition;
  std::string bytes;
  std::vector<RawRecord> records;

  void Append(Offset offset, std::optional<Time> logged, std::string_view record) {
    record = record.substr(0, kLargestRecord + 1);
    records.push_back({offset, logged, static_cast<std::uint32_t>(bytes.size()),
                       static_cast<std::uint32_t>(record.size())});
    bytes += record;
  }
  [[nodiscard]] std::string_view BytesOf(const RawRecord& record) const {
    return {bytes.data() + record.begin, record.size};
  }
  // Large enough to be worth a hand-over between threads, and small enough for the cache.
  [[nodiscard]] bool full() const { return records.size() >= 2048 || bytes.size() >= (1 << 20); }
};

// A post as a format understood it. The views are valid UTF-8.
struct Post {
  std::string_view id;
  std::string_view text;
  std::string_view author;
  std::string_view handle;  // The author's readable name, where `author` is a number.
  std::string_view lang;
  std::string_view url;
  std::string_view label;  // Its true topic, when models are being evaluated.
  std::optional<Time> time;
  bool repost = false;
};

// One post, erasure or skipped message. A raw record gives one, or several if it is a page.
struct Record {
  Fate fate = Fate::kAccepted;  // So far: the engine may yet find it a duplicate, erased or muted.
  Offset offset;
  std::optional<Time> logged;
  Post post;  // A delete has only the id, a takedown the author, a rejection its reason as text.
  PostKey key;
  AuthorKey author;
  std::span<const Token> tokens;

  // The start of a rejected record as it came. It need not be UTF-8.
  [[nodiscard]] std::string_view rejected_bytes() const { return post.url; }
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
