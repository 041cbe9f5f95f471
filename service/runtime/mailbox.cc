#include "runtime/mailbox.h"

namespace groundswell::runtime {
namespace {

Error Stopping() { return {Code::kUnavailable, "the service is stopping"}; }

}  // namespace

Mailbox::Mailbox(const engine::Engine& engine, const store::Store& store,
                 const ingest::Options& input)
    : engine_(engine),
      archive_(store,
               [this] {
                 const auto current = Current();
                 return std::shared_ptr<const text::Mutes>(current, &current->rules().muted());
               }),
      input_(input),
      snapshot_(std::make_shared<const Snapshot>(engine.TakeSnapshot())) {
  PublishRules();
}

void Mailbox::PublishSnapshot() {
  snapshot_ = std::make_shared<const Snapshot>(engine_.TakeSnapshot());
  Publish();
}

void Mailbox::PublishRules() {
  rules_ = std::make_shared<const engine::RuleSet>(engine_.rules());
  Publish();
}

// These two swap, so that the old one is freed outside the lock.
void Mailbox::Publish() {
  auto published = std::make_shared<const api::Published>(snapshot_, rules_);
  const std::scoped_lock lock(mutex_);
  published_.swap(published);
}

void Mailbox::PublishState(ServiceState state) {
  auto published = std::make_shared<const ServiceState>(std::move(state));
  const std::scoped_lock lock(mutex_);
  state_.swap(published);
}

void Mailbox::RunJobs() {
  for (Job& job : TakeJobs()) job.done.set_value(job.work());
}

void Mailbox::Wait(Steady::duration longest) {
  std::unique_lock lock(mutex_);
  wake_.wait_for(lock, longest, [this] { return woken_ || !jobs_.empty(); });
  woken_ = false;
}

void Mailbox::Close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  for (Job& job : TakeJobs()) job.done.set_value(Stopping());
}

void Mailbox::Wake() {
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  wake_.notify_one();
}

std::shared_ptr<const api::Published> Mailbox::Current() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

std::shared_ptr<const ServiceState> Mailbox::State() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

Result<engine::Answer> Mailbox::Ask(const engine::Question& question) {
  engine::Answer answer;
  RETURN_IF_ERROR(Leave([&]() -> Status {
    ASSIGN_OR_RETURN(answer, engine_.Query(question));
    return {};
  }));
  return answer;
}

Status Mailbox::EditRules(const Editor& editor) {
  if (!apply_edit_)
    return Error{Code::kConflict,
                 "a replay is finished; put the rule in --config and run it again"};
  return Leave([&] { return apply_edit_(editor); });
}

Status Mailbox::Append(std::vector<codec::LogChunk> chunks) {
  if (log_ != nullptr) return log_->Append(std::move(chunks), WallTime());
  return Error{Code::kConflict, State()->source == "kafka"
                                    ? "the feed is Kafka; send posts to its Kafka topic"
                                    : "a replay takes no more posts"};
}

Status Mailbox::Leave(std::function<Status()> work) {
  std::unique_lock lock(mutex_);
  if (closed_) return Stopping();
  std::future<Status> done = jobs_.emplace_back(Job{std::move(work)}).done.get_future();
  wake_.notify_one();
  lock.unlock();
  return done.get();
}

std::deque<Mailbox::Job> Mailbox::TakeJobs() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(jobs_, {});
}

}  // namespace groundswell::runtime
