#pragma once
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/metrics.h"
#include "config/config.h"
#include "notify/courier.h"
#include "runtime/checkpointer.h"
#include "runtime/dead_letters.h"
#include "runtime/feed_monitor.h"
#include "runtime/mailbox.h"
#include "runtime/recovery.h"
#include "runtime/timeouts.h"
#include "runtime/workers.h"

namespace groundswell::runtime {

// The engine's thread: it reads the feed, learns, commits what it found, and only then publishes
// it.
class Service {
 public:
  // All that it is given must outlive it.
  Service(const config::Config& config, store::Store& store, Recovered recovered, Workers& workers,
          api::Metrics& metrics);

  // Takes up the configuration's rules, starts the couriers, opens the feed and publishes.
  Status Start(std::vector<std::unique_ptr<notify::Receiver>> receivers);
  // Until a stop is requested, or another instance turns out to have the feed. Then it checkpoints.
  Status Run();

  Mailbox& mailbox() { return mailbox_; }

 private:
  Status OpenFeed();
  Status EditRules(const Mailbox::Editor& editor);
  void Apply(const engine::Input& input);

  // Each returns whether there was anything to do.
  bool Read();
  bool LearnFromNextBatch();
  void StartPartitions(const std::map<PartitionId, Offset>& starts);
  void ApplyTimeouts();
  void ClearIfDue();

  void PublishIfDue();
  Status CommitAndPublish();
  // While it fails, nothing more is read.
  Status Commit();
  void LogEvents(EventSeq after) const;
  void CheckpointIfDue();
  Status CheckpointNow();
  Status BeginCheckpoint();
  Status CollectCheckpoint(bool wait);
  // Tells them how much of the outbox they may send.
  void DirectCouriers();
  void PublishState();

  const config::Config& config_;
  store::Store& store_;
  Workers& workers_;
  std::unique_ptr<engine::Engine> engine_;
  engine::Progress progress_;  // As of the latest input.
  Changes uncommitted_;
  bool needs_checkpoint_;
  bool saved_divergence_ = false;
  Mailbox mailbox_;
  Checkpointer checkpointer_;
  Timeouts timeouts_;
  FeedMonitor monitor_;
  std::unique_ptr<feed::Feed> feed_;
  std::optional<DeadLetters> dead_letters_;
  std::vector<std::unique_ptr<notify::Courier>> couriers_;

  std::deque<feed::SteadyTime> decoding_;  // For each batch with the workers, its `present_since`.
  SliceId published_ = kBeforeAllSlices;   // The frontier of the latest snapshot.
  bool unpublished_ = false;
  bool started_up_ = false;
  Steady::time_point started_ = Steady::now();
  Steady::time_point next_publish_;
  Steady::time_point next_clearing_;
  Steady::time_point next_state_;
  std::string store_problem_;  // Why the latest commit failed.
  std::string checkpoint_problem_;
  std::string logged_problem_;
};

}  // namespace groundswell::runtime
