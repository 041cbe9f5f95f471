#pragma once
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>

#include "api/backend.h"
#include "clients/clock.h"
#include "engine/engine.h"
#include "feed/embedded_log.h"
#include "store/store.h"

namespace groundswell::runtime {

// Where the engine's thread and the API's threads meet. The first leaves snapshots here, and the
// others leave jobs, which it runs between batches. Each of them waits for its job, so there are
// never more jobs than threads.
class Mailbox : public api::Backend {
 public:
  // It publishes the engine's snapshot and rules as they are.
  Mailbox(const engine::Engine& engine, const store::Store& store, const ingest::Options& input);

  // Until these are given, edits and posts are refused.
  void AcceptEdits(std::function<Status(const Editor&)> apply) { apply_edit_ = std::move(apply); }
  void AcceptPosts(feed::EmbeddedLog& log) { log_ = &log; }

  // For the engine's thread.
  void PublishSnapshot();
  void PublishRules();
  void PublishState(ServiceState state);
  void RunJobs();
  // Returns early for a job or a Wake.
  void Wait(Steady::duration longest);
  // Fails the jobs that wait, and all later ones.
  void Close();

  void Wake();

  [[nodiscard]] std::shared_ptr<const api::Published> Current() const override;
  [[nodiscard]] std::shared_ptr<const ServiceState> State() const override;
  [[nodiscard]] const store::Archive& Archive() const override { return archive_; }
  [[nodiscard]] const ingest::Options& Input() const override { return input_; }
  Result<engine::Answer> Ask(const engine::Question& question) override;
  Status EditRules(const Editor& editor) override;
  Status Append(std::vector<codec::LogChunk> chunks) override;

 private:
  struct Job {
    std::function<Status()> work;
    std::promise<Status> done;
  };

  void Publish();
  Status Leave(std::function<Status()> work);
  std::deque<Job> TakeJobs();

  const engine::Engine& engine_;
  store::Archive archive_;
  const ingest::Options& input_;
  std::function<Status(const Editor&)> apply_edit_;
  feed::EmbeddedLog* log_ = nullptr;
  std::shared_ptr<const Snapshot> snapshot_;  // These two are the engine thread's.
  std::shared_ptr<const engine::RuleSet> rules_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  bool woken_ = false;
  bool closed_ = false;
  std::deque<Job> jobs_;
  std::shared_ptr<const api::Published> published_;
  std::shared_ptr<const ServiceState> state_;
};

}  // namespace groundswell::runtime
