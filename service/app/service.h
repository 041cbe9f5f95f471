#pragma once
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/metrics.h"
#include "app/checkpointer.h"
#include "app/config.h"
#include "app/dead_letters.h"
#include "app/desk.h"
#include "app/feed_monitor.h"
#include "app/recovery.h"
#include "app/timeouts.h"
#include "app/workers.h"
#include "notify/courier.h"

namespace groundswell::app {

// The engine's thread: it reads the feed, learns, commits what it found, and only then shows it.
class Service {
 public:
  // All that it is given must outlive it.
  Service(const Config& config, store::Store& store, Recovered recovered, Workers& workers,
          api::Metrics& metrics);

  // Takes up the configuration's rules, starts the couriers, opens the feed and publishes.
  Status Start(std::vector<std::unique_ptr<notify::Receiver>> receivers);
  // Until a stop is requested, or another instance turns out to have the feed. Then it checkpoints.
  Status Run();

  Desk& desk() { return desk_; }

 private:
  Status OpenFeed();
  Status ChangeRules(const Desk::RulesEdit& edit);

  // Each returns whether there was anything to do.
  bool Read();
  bool LearnFromNextBatch();
  void StartPartitions(const std::map<PartitionId, Offset>& starts);
  void Advance();

  void ShowIfDue();
  // Commits, and then publishes. While it fails, nothing more is read.
  Status Show();
  Status Commit();
  void CheckpointIfDue();
  Status CheckpointNow();
  Status BeginCheckpoint();
  Status CollectCheckpoint(bool wait);
  void PublishState();

  const Config& config_;
  store::Store& store_;
  Workers& workers_;
  api::Metrics& metrics_;
  std::unique_ptr<engine::Engine> engine_;
  bool needs_checkpoint_;
  Desk desk_;
  Checkpointer checkpointer_;
  Timeouts timeouts_;
  FeedMonitor monitor_;
  std::unique_ptr<feed::Feed> feed_;
  std::optional<DeadLetters> dead_letters_;
  std::vector<std::unique_ptr<notify::Courier>> couriers_;

  std::deque<feed::SteadyTime> decoding_;  // For each batch with the workers, its `present_since`.
  std::optional<Changes> uncommitted_;     // Left by a commit that failed.
  SliceId shown_ = kBeforeAllSlices;       // The frontier of the latest snapshot.
  bool unshown_ = false;
  bool started_up_ = false;
  Steady::time_point started_ = Steady::now();
  Steady::time_point next_show_;
  Steady::time_point next_state_;
  std::string store_problem_;
  std::string checkpoint_problem_;
  std::string logged_problem_;
};

}  // namespace groundswell::app
