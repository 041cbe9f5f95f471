#pragma once
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "clients/kafka_client.h"
#include "feed/feed.h"
#include "feed/kafka_options.h"

namespace groundswell::feed {

// Keeps a second instance of one name off a Kafka topic. Each instance is a member of a consumer
// group that reads nothing, under the id of its data directory and the time of its start. So a
// restart on the same volume need not wait for the member that a crash left behind to expire. If
// that member does not expire, it is alive, and one of the two volumes is a copy.
class KafkaLock {
 public:
  // `options` outlive this.
  explicit KafkaLock(const KafkaOptions& options);
  KafkaLock(const KafkaLock&) = delete;
  KafkaLock& operator=(const KafkaLock&) = delete;
  ~KafkaLock();

  // Call it every few seconds, also while the brokers are away, to stay a member.
  void Serve();
  // Call it every few seconds. False until the lock is held. Fails with kConflict when another
  // instance has it, and otherwise when the group cannot be reached. `asker` is another handle to
  // the same cluster.
  Result<bool> Hold(const clients::KafkaClient& asker);
  // Whether a member is there that this one must make way for, unless it proves to be dead.
  [[nodiscard]] bool IsContested() const {
    return !rivals_.empty() && rivals_.begin()->first < id_;
  }

 private:
  Status Join();
  // Fails with kConflict if this instance must make way for one that it has seen for so long.
  [[nodiscard]] Status CheckRival(const std::string& rival, SteadyTime::duration seen_for) const;
  [[nodiscard]] Result<std::vector<std::string>> Members(const clients::KafkaClient& asker) const;

  const KafkaOptions& options_;
  std::string group_;
  std::string id_;
  std::unique_ptr<clients::KafkaClient> member_;
  bool held_ = false;
  std::map<std::string, SteadyTime> rivals_;  // With when each was first seen.
  SteadyTime looked_;
  SteadyTime member_at_;  // When this one last was a member, or began to join.
};

}  // namespace groundswell::feed
