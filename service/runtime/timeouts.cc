#include "runtime/timeouts.h"

#include <algorithm>

namespace groundswell::runtime {

void Timeouts::Saw(SliceId slice, feed::SteadyTime since) {
  using Tick = std::chrono::duration<std::int64_t, std::ratio<1, 20>>;  // Bounds the entries.
  SliceId& latest = waiting_.try_emplace(ceil<Tick>(since), slice).first->second;
  latest = std::max(latest, slice);
}

std::vector<Watermark> Timeouts::Due(const engine::Progress& progress, const feed::FeedState& feed,
                                     feed::SteadyTime now) {
  for (; !waiting_.empty() && waiting_.begin()->first + allowed_delay_ <= now;
       waiting_.erase(waiting_.begin())) {
    ripe_before_ = std::max(
        ripe_before_, {progress.only_first_posts.value_or(waiting_.begin()->second).value + 1});
  }
  // What a checkpoint or a watermark has put into a slice has come in no batch.
  if (waiting_.empty() && progress.pending > 0 &&
      (progress.latest_open >= ripe_before_ || progress.only_first_posts))
    Saw(progress.latest_open, now);
  if (ripe_before_ <= progress.frontier) return {};

  SliceId open_from = ripe_before_;
  std::vector<Watermark> watermarks;
  for (const auto& [id, position, own_open_from] : progress.partitions) {
    if (feed.HasNoMore(id, position.next)) {
      watermarks.push_back({id, position.next, own_open_from});
    } else {
      open_from = std::min(open_from, own_open_from);
    }
  }
  std::erase_if(watermarks, [open_from](const Watermark& watermark) {
    return watermark.open_from >= open_from;
  });
  for (Watermark& watermark : watermarks) watermark.open_from = open_from;
  return watermarks;
}

}  // namespace groundswell::runtime
