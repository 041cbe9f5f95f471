#include "app/timeouts.h"

#include <algorithm>

namespace groundswell::app {

void Timeouts::Saw(SliceId slice, feed::SteadyTime since) {
  using Tick = std::chrono::duration<std::int64_t, std::ratio<1, 20>>;  // Bounds the entries.
  SliceId& latest = waiting_.try_emplace(ceil<Tick>(since), slice).first->second;
  latest = std::max(latest, slice);
}

std::vector<Release> Timeouts::Due(const engine::Sequencer& sequencer, const feed::FeedState& feed,
                                   feed::SteadyTime now) {
  for (; !waiting_.empty() && waiting_.begin()->first + allowed_delay_ <= now;
       waiting_.erase(waiting_.begin())) {
    ripe_before_ = std::max(
        ripe_before_, {sequencer.OnlyFirstPosts().value_or(waiting_.begin()->second).value + 1});
  }
  // What a checkpoint or a release has put into a slice has come in no batch.
  if (waiting_.empty() && sequencer.pending() > 0 &&
      (sequencer.latest_open() >= ripe_before_ || sequencer.OnlyFirstPosts()))
    Saw(sequencer.latest_open(), now);
  if (ripe_before_ <= sequencer.frontier()) return {};

  SliceId open_from = ripe_before_;
  std::vector<Release> releases;
  for (const auto& [id, progress] : sequencer.Partitions()) {
    if (feed.IsAtEnd(id, progress.position.next)) {
      releases.push_back({id, progress.position.next, progress.open_from});
    } else {
      open_from = std::min(open_from, progress.open_from);
    }
  }
  std::erase_if(releases,
                [open_from](const Release& release) { return release.open_from >= open_from; });
  for (Release& release : releases) release.open_from = open_from;
  return releases;
}

}  // namespace groundswell::app
