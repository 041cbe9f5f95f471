#include "notify/courier.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "clients/clock.h"

namespace groundswell::notify {
namespace {

using namespace std::chrono_literals;

constexpr Duration kFirstBackOff = 500ms;
constexpr Duration kLongestBackOff = 30s;
constexpr std::size_t kReadAtOnce = 256;

}  // namespace

Result<std::unique_ptr<Courier>> Courier::Start(const ReceiverOptions& options,
                                                std::unique_ptr<Receiver> receiver,
                                                const store::Archive& archive,
                                                store::Cursors cursors, Leave leave) {
  ASSIGN_OR_RETURN(const auto stored, cursors.Get(options.name));
  auto courier =
      std::make_unique<Courier>(options, std::move(receiver), archive, cursors,
                                stored.value_or(store::Cursor{.done = archive.last_event()}));
  RETURN_IF_ERROR(courier->SaveCursor());
  courier->leave_ = leave;
  courier->thread_ =
      std::jthread([self = courier.get()](const std::stop_token& stop) { self->Run(stop); });
  return courier;
}

Courier::Courier(const ReceiverOptions& options, std::unique_ptr<Receiver> receiver,
                 const store::Archive& archive, store::Cursors cursors, store::Cursor cursor)
    : name_(options.name),
      receiver_(std::move(receiver)),
      archive_(archive),
      cursors_(cursors),
      itinerary_({.receiver = options.name,
                  .only_watches = options.only_watches,
                  .min_severity = options.min_severity,
                  .is_record = receiver_->habits().is_record},
                 std::move(cursor)),
      state_{.name = options.name} {}

void Courier::Wake() {
  const std::scoped_lock lock(mutex_);
  woken_.notify_all();
}

void Courier::Allow(Leave leave) {
  if (leave_.exchange(leave) != leave) Wake();
}

ReceiverState Courier::state() const {
  const std::scoped_lock lock(mutex_);
  ReceiverState state = state_;
  state.waiting =
      itinerary_.Waiting(archive_.EventsBetween(itinerary_.seen(), archive_.last_event()));
  return state;
}

void Courier::Run(const std::stop_token& stop) {
  const Receiver::Habits habits = receiver_->habits();
  Duration back_off = kFirstBackOff;
  Steady::time_point repeat_at = Steady::now();
  while (!stop.stop_requested()) {
    const ReceiverState before = state();
    std::optional<Failure> failure;
    if (HasWork()) {
      failure = DeliverNext(stop);
    } else if (habits.repeat_every > 0s && Steady::now() >= repeat_at) {
      failure = RepeatIfAllowed(repeat_at, stop);
    } else {
      std::unique_lock lock(mutex_);
      woken_.wait_until(lock, stop, habits.repeat_every > 0s ? repeat_at : Steady::now() + 1h,
                        [this] { return HasWork(); });
      continue;
    }
    if (stop.stop_requested()) return;
    const ReceiverState after = state();
    // A refusal stays on show until an event arrives.
    if (failure || after.sent > before.sent || after.refused == 0) Note(failure);
    if (failure && failure->gone) return;

    Duration pause = after.sent + after.refused > before.sent + before.refused ? habits.pause : 0s;
    if (failure) pause = std::max<Duration>(failure->retry_after, back_off);
    back_off = failure ? std::min(2 * back_off, kLongestBackOff) : kFirstBackOff;
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, stop, pause, [] { return false; });
  }
}

bool Courier::HasWork() const {
  const Leave leave = leave_;
  const bool may_look = leave == Leave::kAll || !at_delayed_;
  return leave != Leave::kNothing &&
         (itinerary_.Next() || (may_look && itinerary_.seen() < archive_.last_event()));
}

Status Courier::LookAhead(const std::stop_token& stop) {
  const EventSeq last = archive_.last_event();
  // Read before the events, since those then tell how the backlog ended.
  const bool waits = leave_ != Leave::kAll && !receiver_->habits().is_record;
  at_delayed_ = false;
  while (itinerary_.seen() < last && itinerary_.has_room() && !stop.stop_requested()) {
    ASSIGN_OR_RETURN(const auto events, cursors_.OutlinesAfter(itinerary_.seen(), kReadAtOnce));
    const std::scoped_lock lock(mutex_);
    if (events.empty()) itinerary_.Miss(last, archive_.EventsBetween(itinerary_.seen(), last));
    for (const store::EventOutline& event : events) {
      at_delayed_ = waits && event.still_open;
      if (at_delayed_) return {};
      const std::uint64_t missed = archive_.EventsBetween(itinerary_.seen(), event.seq) - 1;
      if (missed > 0) itinerary_.Miss({event.seq.value - 1}, missed);
      itinerary_.See(event);
    }
  }
  return {};
}

// The event is read afresh for each try, so that a text that is deleted meanwhile is not sent.
std::optional<Failure> Courier::DeliverNext(const std::stop_token& stop) {
  if (const Status looked = LookAhead(stop); !looked.ok()) return Failure{looked.error().message};
  if (stop.stop_requested()) return std::nullopt;
  if (const std::optional<EventSeq> next = itinerary_.Next()) {
    std::optional<Failure> refusal;
    const auto events = archive_.EventsAfter({next->value - 1}, 1);
    if (!events.ok()) return Failure{events.error().message};
    const bool is_kept = !events.value().empty() && events.value().front().seq == *next;
    if (is_kept) refusal = receiver_->Send(events.value().front(), WallTime(), stop);
    if (refusal && !GivesUp(*next, *refusal)) return refusal;
    const std::scoped_lock lock(mutex_);
    is_kept ? itinerary_.Arrived(*next) : itinerary_.Replan();
    state_.sent += is_kept && !refusal ? 1 : 0;
    if (refusal) {
      ++state_.refused;
      state_.problem = fmt::format("{}; event {} is not sent", refusal->reason, next->value);
      spdlog::warn("receiver {}: {}", name_, state_.problem);
    }
  }
  if (itinerary_.expired() > state_.expired) {
    static_cast<void>(ReadOpenAlerts());  // Their endings may be among those.
    const std::scoped_lock lock(mutex_);
    state_.expired = itinerary_.expired();
  }
  const Status saved = SaveCursor();
  return saved.ok() ? std::nullopt : std::optional(Failure{saved.error().message});
}

bool Courier::GivesUp(EventSeq seq, const Failure& failure) {
  if (!failure.patience) return false;
  if (!refused_ || refused_->first != seq) refused_ = {seq, Steady::now()};
  return Steady::now() - refused_->second >= *failure.patience;
}

std::optional<Failure> Courier::RepeatIfAllowed(Steady::time_point& next,
                                                const std::stop_token& stop) {
  if (leave_ == Leave::kNothing) {
    next = Steady::now() + 1s;
    return std::nullopt;
  }
  std::optional<Failure> failure = RepeatOpenAlerts(stop);
  if (!failure) next = Steady::now() + receiver_->habits().repeat_every;
  return failure;
}

std::optional<Failure> Courier::RepeatOpenAlerts(const std::stop_token& stop) {
  auto open = ReadOpenAlerts();
  if (!open.ok()) return Failure{open.error().message};
  if (open.value().empty()) return std::nullopt;
  return receiver_->Repeat(open.value(), WallTime(), stop);
}

Result<std::vector<AlertEvent>> Courier::ReadOpenAlerts() {
  std::vector<AlertEvent> latest;
  const std::set<AlertId> open = itinerary_.cursor().open;
  for (const AlertId id : open) {
    ASSIGN_OR_RETURN(auto life, archive_.EventsOf(id));
    const std::scoped_lock lock(mutex_);
    life.empty() ? itinerary_.Forget(id) : latest.push_back(std::move(life.back()));
  }
  return latest;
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

Status Courier::SaveCursor() { return cursors_.Set(name_, itinerary_.cursor()); }

}  // namespace groundswell::notify
