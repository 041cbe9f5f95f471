#pragma once
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "clients/kafka_client.h"
#include "feed/feed.h"
#include "feed/kafka_lock.h"

namespace groundswell::feed {

// What a Kafka topic held at one moment.
struct Survey {
  struct Range {
    Offset begin;
    Offset end;
    Offset start;  // Where the `start` setting points.
  };

  SteadyTime asked;     // Nothing in it is older than this,
  SteadyTime answered;  // and nothing newer than this.
  bool reached = false;
  bool taken = false;      // Another instance holds the lock.
  bool contested = false;  // One that would keep it is still a member.
  // All of them are in one of these two, or in neither if the lock is not held.
  std::map<PartitionId, Range> partitions;
  std::set<PartitionId> leaderless;
  std::string problem;
};

// Asks the brokers every few seconds which partitions there are and what they hold. It has its own
// thread and connections, since each question blocks and would queue behind a fetch.
class PartitionMonitor {
 public:
  static Result<std::unique_ptr<PartitionMonitor>> Create(const KafkaOptions& options,
                                                          Feed::Wake wake);
  PartitionMonitor(KafkaOptions options, std::unique_ptr<clients::KafkaClient> client,
                   Feed::Wake wake);

  // The latest, if it has not been taken yet.
  std::optional<Survey> Take();
  // Commits them under the group with the next survey, or at the end. The reader does not, since a
  // consumer with a commit under way can take 45 seconds to destroy.
  void Announce(const Positions& positions);

 private:
  void Run(const std::stop_token& stop);
  void Ask(Survey& survey);
  void CommitAnnounced();
  void RenewClient();
  bool HoldLock(Survey& survey);
  [[nodiscard]] Result<std::map<PartitionId, Offset>> OffsetsAt(
      const std::vector<PartitionId>& partitions, std::int64_t time) const;

  KafkaOptions options_;
  std::unique_ptr<clients::KafkaClient> client_;
  bool lost_leaders_ = false;  // The Kafka topic is there, but its offsets were not to be had.
  SteadyTime renewed_;
  KafkaLock lock_;
  Feed::Wake wake_;
  std::mutex mutex_;
  std::condition_variable_any stopped_;
  std::optional<Survey> latest_;
  Positions announced_;
  std::jthread thread_;
};

}  // namespace groundswell::feed
