#include "notify/courier.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "clients/clock.h"

namespace groundswell::notify {
namespace {

using namespace std::chrono_literals;

constexpr Duration kFirstBackOff = 500ms;
constexpr Duration kLongestBackOff = 30s;

}  // namespace

Result<std::unique_ptr<Courier>> Courier::Start(const ReceiverOptions& options,
                                                std::unique_ptr<Receiver> receiver,
                                                const store::Archive& archive,
                                                store::Cursors cursors) {
  auto courier = std::make_unique<Courier>(options, std::move(receiver), archive, cursors);
  ASSIGN_OR_RETURN(const auto stored, cursors.Get(options.name));
  courier->done_ = stored ? stored->done : archive.last_event();
  if (stored) courier->open_ = stored->open;
  RETURN_IF_ERROR(courier->SaveCursor());
  courier->thread_ =
      std::jthread([self = courier.get()](const std::stop_token& stop) { self->Run(stop); });
  return courier;
}

Courier::Courier(const ReceiverOptions& options, std::unique_ptr<Receiver> receiver,
                 const store::Archive& archive, store::Cursors cursors)
    : name_(options.name),
      only_watches_(options.only_watches),
      receiver_(std::move(receiver)),
      archive_(archive),
      cursors_(cursors),
      state_{.name = options.name} {}

void Courier::Wake() {
  const std::scoped_lock lock(mutex_);
  woken_.notify_all();
}

ReceiverState Courier::state() const {
  const std::scoped_lock lock(mutex_);
  ReceiverState state = state_;
  state.waiting = archive_.EventsBetween(done_, archive_.last_event());
  return state;
}

void Courier::Run(const std::stop_token& stop) {
  const Receiver::Habits habits = receiver_->habits();
  Duration back_off = kFirstBackOff;
  Steady::time_point repeat_at = Steady::now();
  while (!stop.stop_requested()) {
    const std::uint64_t sent_before = state().sent;
    std::optional<Failure> failure;
    if (done_ < archive_.last_event()) {
      failure = DeliverNext(stop);
    } else if (habits.repeat_every > 0s && Steady::now() >= repeat_at) {
      failure = RepeatOpenAlerts(stop);
      if (!failure) repeat_at = Steady::now() + habits.repeat_every;
    } else {
      std::unique_lock lock(mutex_);
      woken_.wait_until(lock, stop, habits.repeat_every > 0s ? repeat_at : Steady::now() + 1h,
                        [this] { return done_ < archive_.last_event(); });
      continue;
    }
    if (stop.stop_requested()) return;
    Note(failure);
    if (failure && failure->gone) return;

    Duration pause = state().sent > sent_before ? habits.pause : 0s;
    if (failure) pause = std::max<Duration>(failure->retry_after, back_off);
    back_off = failure ? std::min(2 * back_off, kLongestBackOff) : kFirstBackOff;
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, pause, [] { return false; });
  }
}

// The event is read afresh for each try, so that a text that is deleted meanwhile is not sent.
std::optional<Failure> Courier::DeliverNext(const std::stop_token& stop) {
  const EventSeq last = archive_.last_event();
  auto events = archive_.EventsAfter(done_, 1);
  if (!events.ok()) return Failure{events.error().message};
  const AlertEvent* const event = events.value().empty() ? nullptr : &events.value().front();
  const EventSeq reached = event == nullptr ? last : event->seq;
  const std::uint64_t expired = archive_.EventsBetween(done_, reached) - events.value().size();
  const bool wanted = event != nullptr && Wants(*event);
  if (wanted) {
    if (auto failure = receiver_->Send(*event, WallTime(), stop)) return failure;
    open_.erase(event->id);
    if (!IsEnding(event->state)) open_.insert(event->id);
  }
  if (expired > 0) static_cast<void>(ReadOpenAlerts());  // Their endings may be among those.
  {
    const std::scoped_lock lock(mutex_);
    state_.expired += expired;
    state_.sent += wanted ? 1 : 0;
    done_ = reached;
  }
  const Status saved = wanted || done_ >= last ? SaveCursor() : Status();
  return saved.ok() ? std::nullopt : std::optional(Failure{saved.error().message});
}

std::optional<Failure> Courier::RepeatOpenAlerts(const std::stop_token& stop) {
  auto open = ReadOpenAlerts();
  if (!open.ok()) return Failure{open.error().message};
  if (open.value().empty()) return std::nullopt;
  return receiver_->Repeat(open.value(), WallTime(), stop);
}

Result<std::vector<AlertEvent>> Courier::ReadOpenAlerts() {
  std::vector<AlertEvent> latest;
  for (auto id = open_.begin(); id != open_.end();) {
    ASSIGN_OR_RETURN(auto life, archive_.EventsOf(*id));
    id = life.empty() ? open_.erase(id) : std::next(id);
    if (!life.empty()) latest.push_back(std::move(life.back()));
  }
  return latest;
}

bool Courier::Wants(const AlertEvent& event) const {
  if (IsEnding(event.state) && open_.contains(event.id)) return true;
  const bool addressed =
      event.receivers.empty() ? !only_watches_ : std::ranges::count(event.receivers, name_) > 0;
  return addressed &&
         (receiver_->habits().takes_delayed || (!event.delayed && !IsEnding(event.state)));
}

void Courier::Note(const std::optional<Failure>& failure) {
  std::string problem = failure ? failure->reason : "";
  if (failure)
    problem += failure->gone ? "; nothing is sent until the next start" : "; trying again";
  const std::scoped_lock lock(mutex_);
  state_.failures += failure ? 1 : 0;
  if (problem == state_.problem) return;
  state_.problem = problem;
  if (failure) {
    spdlog::warn("receiver {}: {}", name_, problem);
  } else {
    spdlog::info("receiver {} is reached again", name_);
  }
}

Status Courier::SaveCursor() { return cursors_.Set(name_, {done_, open_}); }

}  // namespace groundswell::notify
