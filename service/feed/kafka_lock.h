#pragma once
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "feed/feed.h"
#include "feed/kafka_client.h"

namespace groundswell::feed {

// Keeps a second instance of one name off a Kafka topic. Each instance is a member of a consumer
// group that reads nothing, under the id of its data directory. So a restart on the same volume
// knows the member that a crash left behind for its own, and need not wait for it to expire.
class KafkaLock {
 public:
  // `asker` is another handle to the same cluster, and outlives this.
  KafkaLock(const KafkaOptions& options, const KafkaClient& asker);
  KafkaLock(const KafkaLock&) = delete;
  KafkaLock& operator=(const KafkaLock&) = delete;
  ~KafkaLock();

  // Call it every few seconds. False until the lock is held. Fails with kConflict when another
  // instance has it, and otherwise when the group cannot be reached.
  Result<bool> Hold();

 private:
  Status Join();
  // The data directories that are members.
  [[nodiscard]] Result<std::vector<std::string>> Members() const;

  const KafkaOptions& options_;
  const KafkaClient& asker_;
  std::string group_;
  std::unique_ptr<KafkaClient> member_;
  bool held_ = false;
  std::optional<SteadyTime> rival_since_;
};

}  // namespace groundswell::feed
