#pragma once
#include <map>
#include <vector>

#include "core/journal.h"
#include "engine/sequencer.h"
#include "feed/feed.h"

namespace groundswell::app {

// Lets slices seal although some partition is quiet: one that is confirmed at its end stops
// holding a slice that has been open for the allowed delay on the wall clock.
class Timeouts {
 public:
  explicit Timeouts(Duration allowed_delay) : allowed_delay_(allowed_delay) {}

  // The log has held a record of this slice since then.
  void Saw(SliceId slice, feed::SteadyTime since);

  // The releases that are due. None goes further than the partitions that are still being read.
  std::vector<Release> Due(const engine::Sequencer& sequencer, const feed::FeedState& feed,
                           feed::SteadyTime now);

 private:
  Duration allowed_delay_;
  std::map<feed::SteadyTime, SliceId> waiting_;
  SliceId ripe_before_ = kBeforeAllSlices;
};

}  // namespace groundswell::app
