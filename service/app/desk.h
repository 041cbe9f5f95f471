#pragma once
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>

#include "api/backend.h"
#include "app/clock.h"
#include "engine/engine.h"
#include "feed/embedded_log.h"

namespace groundswell::app {

// Where the engine's thread and the API's threads meet. The first leaves snapshots here, and the
// others leave jobs, which it runs between batches. Each of them waits for its job, so there are
// never more jobs than threads.
class Desk : public api::Backend {
 public:
  using RulesEdit = std::function<Status(Rules&)>;

  Desk(const engine::Engine& engine, const store::Store& store, const formats::Options& input)
      : engine_(engine), store_(store), input_(input) {}

  // Until these are given, edits and posts are refused.
  void AcceptEdits(std::function<Status(const RulesEdit&)> apply) {
    apply_edit_ = std::move(apply);
  }
  void AcceptPosts(feed::EmbeddedLog& log) { log_ = &log; }

  // For the engine's thread.
  void Publish(Snapshot snapshot);
  void Publish(ServiceState state);
  void RunJobs();
  // Returns early for a job or a Wake.
  void Wait(Steady::duration longest);
  // Fails the jobs that wait, and all later ones.
  void Close();

  void Wake();

  [[nodiscard]] std::shared_ptr<const api::Published> Current() const override;
  [[nodiscard]] std::shared_ptr<const ServiceState> State() const override;
  [[nodiscard]] const store::Store& Store() const override { return store_; }
  [[nodiscard]] const formats::Options& Input() const override { return input_; }
  Status Ask(const std::function<void(const engine::Engine&)>& query) override;
  Status EditRules(const RulesEdit& edit) override;
  Status Append(std::span<const RawBatch> batches) override;

 private:
  struct Job {
    std::function<Status()> work;
    std::promise<Status> done;
  };

  Status Leave(std::function<Status()> work);
  std::deque<Job> TakeJobs();

  const engine::Engine& engine_;
  const store::Store& store_;
  const formats::Options& input_;
  std::function<Status(const RulesEdit&)> apply_edit_;
  feed::EmbeddedLog* log_ = nullptr;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  bool woken_ = false;
  bool closed_ = false;
  std::deque<Job> jobs_;
  std::shared_ptr<const api::Published> published_;
  std::shared_ptr<const ServiceState> state_;
};

// The snapshot with what its rules mute taken out.
api::Published WithoutMuted(Snapshot snapshot);

}  // namespace groundswell::app
