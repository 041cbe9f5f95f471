#pragma once
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace groundswell {

// A number that cannot be mixed up with a number of another kind.
template <typename Tag, typename Number>
struct Id {
  Number value{};

  friend constexpr auto operator<=>(Id, Id) = default;

  template <typename State>
  friend State AbslHashValue(State state, Id id) {
    return State::combine(std::move(state), id.value);
  }
};

using PartitionId = Id<struct PartitionTag, std::int32_t>;
using Offset = Id<struct OffsetTag, std::int64_t>;
using SliceId = Id<struct SliceTag, std::int64_t>;       // Slice widths since the epoch.
using PostKey = Id<struct PostKeyTag, std::uint64_t>;    // The hash of a post's id.
using AuthorKey = Id<struct AuthorTag, std::uint64_t>;   // The hash of its author.
using PostSeq = Id<struct PostSeqTag, std::uint64_t>;    // Counts accepted posts, from 0.
using TermHash = Id<struct TermHashTag, std::uint64_t>;  // The hash of a folded token.
using TermId = Id<struct TermTag, std::uint32_t>;        // Dense, and reused after eviction.
using TopicId = Id<struct TopicTag, std::uint64_t>;      // Permanent, never reused.
using AlertId = Id<struct AlertTag, std::uint64_t>;
using EventSeq = Id<struct EventTag, std::uint64_t>;  // Counts alert events, from 1.

inline constexpr TopicId kNoTopic{0};

// The public spellings: "t2041" and "a17".
std::string ToString(TopicId id);
std::string ToString(AlertId id);
std::optional<TopicId> ParseTopicId(std::string_view text);
std::optional<AlertId> ParseAlertId(std::string_view text);

}  // namespace groundswell
