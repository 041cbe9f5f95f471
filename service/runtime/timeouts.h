#pragma once
#include <map>
#include <vector>

#include "core/journal.h"
#include "engine/progress.h"
#include "feed/feed.h"

namespace groundswell::runtime {

// Lets slices seal although some partition is quiet: one that is confirmed at its end stops
// holding a slice that has been open for the allowed delay on the wall clock.
class Timeouts {
 public:
  explicit Timeouts(Duration allowed_delay) : allowed_delay_(allowed_delay) {}

  // The log has held a record of this slice since then.
  void Saw(SliceId slice, feed::SteadyTime since);

  // The watermarks that are due. None goes further than the partitions that are still being read.
  std::vector<Watermark> Due(const engine::Progress& progress, const feed::FeedState& feed,
                             feed::SteadyTime now);

 private:
  Duration allowed_delay_;
  std::map<feed::SteadyTime, SliceId> waiting_;
  SliceId ripe_before_ = kBeforeAllSlices;
};

}  // namespace groundswell::runtime
