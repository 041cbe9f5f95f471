#pragma once
#include <algorithm>
#include <optional>
#include <vector>

#include "core/journal.h"
#include "core/snapshot.h"

namespace groundswell::engine {

// How far the engine has come through the log. It holds no words, and is cheap to take.
struct Progress {
  struct Partition {
    PartitionId id;
    Position position;
    SliceId open_from;  // It holds this slice and all later ones.
  };

  std::vector<Partition> partitions;         // In order of id.
  SliceId frontier = kBeforeAllSlices;       // All slices before this one have been sealed.
  SliceId latest_open = kBeforeAllSlices;    // The latest slice that holds a record.
  SliceId latest_joined = kBeforeAllSlices;  // The latest that the last Records added to.
  // While no partition has had more than one post, there is no clock and no open slice. This is
  // then the slice of the earliest, so that a timeout can let it go.
  std::optional<SliceId> only_first_posts;
  std::size_t pending = 0;  // Records that wait for their slice to seal.
  bool crowded = false;     // Those take so much memory that partitions that are ahead should wait.
  bool saw_disorder = false;  // Sorting by time first could have changed a slice. Not saved.
  // Recovery came to other results than were committed, as after an upgrade. Another recovery from
  // the same checkpoint would not lead to the present state, so it needs a new one at once.
  bool diverged = false;
  bool needs_clearing = false;  // ClearErased would have work to do.

  Counts counts;
  std::optional<Time> time;  // Of the latest sealed post.

  // Null if no Seek has introduced it.
  [[nodiscard]] const Partition* Find(PartitionId id) const {
    const auto found = std::ranges::lower_bound(partitions, id, {}, &Partition::id);
    return found != partitions.end() && found->id == id ? &*found : nullptr;
  }
};

}  // namespace groundswell::engine
