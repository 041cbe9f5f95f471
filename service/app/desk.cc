#include "app/desk.h"

namespace groundswell::app {
namespace {

Error Stopping() { return {Code::kUnavailable, "the service is stopping"}; }

void Redact(const engine::Mutes& mutes, std::vector<TopicView>& topics) {
  for (TopicView& topic : topics) mutes.Apply(topic);
  std::erase_if(topics, [](const TopicView& topic) { return topic.terms.empty(); });
}

}  // namespace

api::Published WithoutMuted(Snapshot snapshot) {
  engine::Mutes mutes(snapshot.rules->mutes);
  for (ModelView& model : snapshot.models) Redact(mutes, model.topics);
  Redact(mutes, snapshot.watched);
  return {std::move(snapshot), std::move(mutes)};
}

// Each swaps, so that the old one is freed outside the lock.
void Desk::Publish(Snapshot snapshot) {
  auto published = std::make_shared<const api::Published>(WithoutMuted(std::move(snapshot)));
  const std::scoped_lock lock(mutex_);
  published_.swap(published);
}

void Desk::Publish(ServiceState state) {
  auto published = std::make_shared<const ServiceState>(std::move(state));
  const std::scoped_lock lock(mutex_);
  state_.swap(published);
}

void Desk::RunJobs() {
  for (Job& job : TakeJobs()) job.done.set_value(job.work());
}

void Desk::Wait(Steady::duration longest) {
  std::unique_lock lock(mutex_);
  wake_.wait_for(lock, longest, [this] { return woken_ || !jobs_.empty(); });
  woken_ = false;
}

void Desk::Close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  for (Job& job : TakeJobs()) job.done.set_value(Stopping());
}

void Desk::Wake() {
  const std::scoped_lock lock(mutex_);
  woken_ = true;
  wake_.notify_one();
}

std::shared_ptr<const api::Published> Desk::Current() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

std::shared_ptr<const ServiceState> Desk::State() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

Status Desk::Ask(const std::function<void(const engine::Engine&)>& query) {
  return Leave([&] {
    query(engine_);
    return Status();
  });
}

Status Desk::EditRules(const RulesEdit& edit) {
  if (!apply_edit_)
    return Error{Code::kConflict,
                 "a replay is finished; put the rule in --config and run it again"};
  return Leave([&] { return apply_edit_(edit); });
}

Status Desk::Append(std::span<const RawBatch> batches) {
  if (log_ != nullptr) return log_->Append(batches, WallTime());
  return Error{Code::kConflict, State()->source == "kafka"
                                    ? "the feed is Kafka; send posts to its Kafka topic"
                                    : "a replay takes no more posts"};
}

Status Desk::Leave(std::function<Status()> work) {
  std::unique_lock lock(mutex_);
  if (closed_) return Stopping();
  std::future<Status> done = jobs_.emplace_back(Job{std::move(work)}).done.get_future();
  wake_.notify_one();
  lock.unlock();
  return done.get();
}

std::deque<Desk::Job> Desk::TakeJobs() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(jobs_, {});
}

}  // namespace groundswell::app
