#pragma once
#include <limits>
#include <variant>
#include <vector>

#include "core/ids.h"
#include "core/rules.h"
#include "core/slice.h"

namespace groundswell {

inline constexpr SliceId kBeforeAllSlices{std::numeric_limits<std::int64_t>::min()};

// Once it has been read up to `offset`, a partition holds no slice before `open_from`.
// The first watermark of a partition introduces it, and says where reading it starts.
struct Watermark {
  PartitionId partition;
  Offset offset;
  SliceId open_from = kBeforeAllSlices;

  friend bool operator==(const Watermark&, const Watermark&) = default;
};

// A partition is read from `next` on: it is new, or its log was cut or made anew.
struct Seek {
  PartitionId partition;
  Offset next;

  friend bool operator==(const Seek&, const Seek&) = default;
};

// An edit that holds for the slices from `from` on.
struct ScheduledEdit {
  SliceId from = kBeforeAllSlices;
  RuleEdit edit;

  friend bool operator==(const ScheduledEdit&, const ScheduledEdit&) = default;
};

// When the records of a partition from `begin` up to `end` were first read, by our own clock. It is
// given only if one of them claims to have entered the log later than that.
struct Sighting {
  PartitionId partition;
  Offset begin;
  Offset end;
  Time time;

  friend bool operator==(const Sighting&, const Sighting&) = default;
};

// From this slice on, each lane's topic ids are above these, as after a restore.
struct Leap {
  SliceId from = kBeforeAllSlices;
  std::vector<std::uint64_t> topic_ids_issued;

  friend bool operator==(const Leap&, const Leap&) = default;
};

// Before this slice, the words that only erased and edited posts had are taken out.
struct Clearing {
  SliceId from = kBeforeAllSlices;

  friend bool operator==(const Clearing&, const Clearing&) = default;
};

// An input that is not in the log. The result is a function of the log and these.
// An Erasure is in the log too. It is noted so that its text stays hidden while a restart catches
// up, and changes no result.
using JournalEntry =
    std::variant<Watermark, Seek, ScheduledEdit, Erasure, Sighting, Leap, Clearing>;

}  // namespace groundswell
