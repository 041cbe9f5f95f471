#pragma once
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "clients/clock.h"
#include "core/service_state.h"
#include "notify/itinerary.h"
#include "notify/receiver.h"
#include "store/archive.h"
#include "store/cursors.h"

namespace groundswell::notify {

// Takes the outbox to one receiver, on a thread of its own: in the order that its Itinerary
// gives, at least once, and for as long as it takes. It notes its place after each event has
// arrived.
class Courier {
 public:
  // What the feed lets it do. While the lock is in doubt, another instance may be sending. While a
  // backlog is being read, it is not known which of its alerts will still be open at the end.
  enum class Leave : std::uint8_t { kNothing, kUpToDelayed, kAll };

  // A receiver that the store does not know gets the events from now on.
  static Result<std::unique_ptr<Courier>> Start(const ReceiverOptions& options,
                                                std::unique_ptr<Receiver> receiver,
                                                const store::Archive& archive,
                                                store::Cursors cursors, Leave leave = Leave::kAll);
  Courier(const ReceiverOptions& options, std::unique_ptr<Receiver> receiver,
          const store::Archive& archive, store::Cursors cursors, store::Cursor cursor);

  // The outbox has grown.
  void Wake();
  void Allow(Leave leave);
  // Lets several couriers wind up at once. The destructor waits.
  void RequestStop() { thread_.request_stop(); }
  [[nodiscard]] ReceiverState state() const;

 private:
  void Run(const std::stop_token& stop);
  [[nodiscard]] bool HasWork() const;
  // Shows the itinerary the events that are new to it, as far as it has room.
  Status LookAhead(const std::stop_token& stop);
  std::optional<Failure> DeliverNext(const std::stop_token& stop);
  // Sets when it is next due, unless it fails.
  std::optional<Failure> RepeatIfAllowed(Steady::time_point& next, const std::stop_token& stop);
  std::optional<Failure> RepeatOpenAlerts(const std::stop_token& stop);
  // The latest event of each open alert. It forgets those that have left the store.
  Result<std::vector<AlertEvent>> ReadOpenAlerts();
  [[nodiscard]] bool GivesUp(EventSeq seq, const Failure& failure);
  void Note(const std::optional<Failure>& failure);
  Status SaveCursor();

  std::string name_;
  std::unique_ptr<Receiver> receiver_;
  const store::Archive& archive_;
  store::Cursors cursors_;

  mutable std::mutex mutex_;  // Over `itinerary_` and `state_`, which only the thread changes.
  std::condition_variable_any woken_;
  Itinerary itinerary_;
  ReceiverState state_;
  std::atomic<Leave> leave_ = Leave::kAll;
  bool at_delayed_ = false;  // It has stopped looking at a delayed event.
  std::optional<std::pair<EventSeq, Steady::time_point>> refused_;  // An event, and since when.
  std::jthread thread_;
};

}  // namespace groundswell::notify
