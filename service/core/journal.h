#pragma once
#include <limits>
#include <variant>

#include "core/ids.h"
#include "core/rules.h"
#include "core/slice.h"

namespace groundswell {

inline constexpr SliceId kBeforeAllSlices{std::numeric_limits<std::int64_t>::min()};

// Once it has been read up to `position`, a partition holds no slice before `open_from`.
// The first release of a partition introduces it, and says where reading it starts.
struct Release {
  PartitionId partition;
  Offset position;
  SliceId open_from = kBeforeAllSlices;

  friend bool operator==(const Release&, const Release&) = default;
};

// The rules for the slices from `from` on.
struct RulesChange {
  SliceId from = kBeforeAllSlices;
  Rules rules;

  friend bool operator==(const RulesChange&, const RulesChange&) = default;
};

// An input that is not in the log. The result is a function of the log and these.
// An Erasure is in the log too. It is noted so that its text stays hidden while a restart catches
// up, and changes no result.
using JournalEntry = std::variant<Release, RulesChange, Erasure>;

}  // namespace groundswell
