#pragma once
#include <deque>
#include <map>
#include <optional>

#include "core/service_state.h"
#include "core/snapshot.h"
#include "feed/feed.h"

namespace groundswell::runtime {

// Watches what comes out of the feed, to say how far behind we are and whether answers are stale.
class FeedMonitor {
 public:
  explicit FeedMonitor(Time started) : started_(started) {}

  void Saw(const RecordBatch& batch, Time now);
  [[nodiscard]] static bool IsAtEnd(const feed::FeedState& feed);
  // Whether the latest record that was read, if any, had been in the log for minutes.
  [[nodiscard]] bool IsInBacklog(Time now) const;
  // What to tell the operator while most posts are backfill, and nothing otherwise.
  std::string CheckBackfill(const Counts& counts);
  // Fills in the lag, the rate, the staleness and the rejections. `learned` is the latest post's
  // time.
  void Describe(const feed::FeedState& feed, std::optional<Time> learned, Time now,
                ServiceState& state) const;

 private:
  Time started_;
  std::map<PartitionId, Time> read_up_to_;  // By the log's timestamps, as is the rest.
  std::optional<Time> latest_;
  // Moving sums over the last hundred or so moments at which records entered the log.
  double moments_ = 0;
  double seconds_ = 0;
  double posts_ = 0;
  std::deque<Rejection> rejections_;
  std::uint64_t without_author_ = 0;  // Posts in a row.
  bool told_of_authors_ = false;
  std::optional<Counts> checked_;
  bool backfilling_ = false;
};

}  // namespace groundswell::runtime
