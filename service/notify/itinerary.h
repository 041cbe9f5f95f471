#pragma once
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <queue>
#include <string>
#include <vector>

#include "store/cursors.h"

namespace groundswell::notify {

struct ItineraryOptions {
  std::string receiver;  // Its name, by which a watch addresses it.
  bool only_watches = false;
  Severity min_severity = Severity::kNormal;
  bool is_record = false;  // As in Receiver::Habits.

  std::size_t most_planned = 1 << 17;  // About 40 bytes each. Later events wait unseen.
  std::size_t most_ahead = 4096;       // The cursor lists them. Beyond this, the oldest go first.
  std::size_t most_in_a_row = 9;       // Then the oldest event has a turn.
};

// Chooses which events one receiver gets, and which of them next.
//
// Whether it gets an event is decided in the order of the outbox, so a backlog changes only the
// order. A major event then goes ahead, and takes the earlier events of its alert with it.
// It has no thread, clock or store: show it the outbox while it `has_room`, then ask for `Next`.
class Itinerary {
 public:
  Itinerary(ItineraryOptions options, store::Cursor cursor);

  // The outbox has been shown up to here.
  [[nodiscard]] EventSeq seen() const { return seen_; }
  [[nodiscard]] bool has_room() const;
  // The event that follows `seen`.
  void See(const store::EventOutline& event);
  // The `count` events after `seen`, up to `last`, have left the store.
  void Miss(EventSeq last, std::uint64_t count);

  [[nodiscard]] std::optional<EventSeq> Next() const;
  // Requires what `Next` gives.
  void Arrived(EventSeq seq);
  // Goes back to the cursor, for when a planned event has left the store.
  void Replan();
  // An open alert has left the store, with its ending.
  void Forget(AlertId alert);

  // An itinerary that starts from this sends what this one has not.
  [[nodiscard]] const store::Cursor& cursor() const { return cursor_; }
  // How many wait, if the outbox has `unseen` events after `seen`. Those may yet prove unwanted.
  [[nodiscard]] std::uint64_t Waiting(std::uint64_t unseen) const;
  // Events that were missed unsent, and that the cursor has passed.
  [[nodiscard]] std::uint64_t expired() const { return expired_; }

 private:
  // An event that the receiver gets, or with no alert, a run of missed ones.
  struct Stop {
    EventSeq seq;
    AlertId alert;
    EventSeq previous;  // The alert's stop before this one.
    std::uint64_t missed = 0;
    bool ending = false;
    bool urgent = false;
    bool settled = false;
  };

  [[nodiscard]] bool Wants(const store::EventOutline& event) const;
  void Plan(Stop stop);
  // Plans, as settled, what an earlier run sent ahead up to `last`. Returns how many.
  std::uint64_t Recall(EventSeq last);
  // The stop of this event, if it is still to be sent.
  Stop* Pending(EventSeq seq);
  void Hasten(EventSeq seq);
  void Advance();

  ItineraryOptions options_;
  store::Cursor cursor_;
  EventSeq seen_;
  std::deque<Stop> stops_;  // From the cursor to `seen_`. The first is never settled.
  // The alerts that will be open once all stops are made, each with its latest stop.
  std::map<AlertId, EventSeq> open_;
  std::priority_queue<EventSeq, std::vector<EventSeq>, std::greater<>> urgent_;
  std::uint64_t pending_ = 0;
  std::uint64_t unseen_ahead_ = 0;
  std::uint64_t expired_ = 0;
  std::size_t in_a_row_ = 0;
};

}  // namespace groundswell::notify
