#include "notify/itinerary.h"

#include <algorithm>
#include <utility>

#include "core/check.h"

namespace groundswell::notify {

Itinerary::Itinerary(ItineraryOptions options, store::Cursor cursor)
    : options_(std::move(options)), cursor_(std::move(cursor)) {
  Replan();
}

bool Itinerary::has_room() const {
  return unseen_ahead_ > 0 || stops_.size() < (options_.is_record ? 1 : options_.most_planned);
}

void Itinerary::See(const store::EventOutline& event) {
  CHECK(event.seq > seen_);
  Recall(event.seq);
  if (!cursor_.ahead.contains(event.seq) && Wants(event)) {
    const bool in_order = options_.is_record;
    const bool ending = IsEnding(event.state);
    const auto told_by = in_order || ending ? open_.end() : open_.find(event.same_as);
    const bool is_repeat = told_by != open_.end();
    if (!is_repeat) Plan({.seq = event.seq, .alert = event.id, .ending = ending});
    // That a story is over can wait. That it was false cannot.
    if (!in_order && event.severity == Severity::kMajor && event.state != AlertState::kResolved)
      Hasten(is_repeat ? told_by->second : event.seq);
  }
  seen_ = event.seq;
  Advance();
}

void Itinerary::Miss(EventSeq last, std::uint64_t count) {
  const std::uint64_t sent = Recall(last);
  if (count > sent) stops_.push_back({.seq = last, .missed = count - sent, .settled = true});
  seen_ = last;
  Advance();
}

std::optional<EventSeq> Itinerary::Next() const {
  if (stops_.empty()) return std::nullopt;
  const bool may_go_ahead =
      in_a_row_ < options_.most_in_a_row && cursor_.ahead.size() < options_.most_ahead;
  return may_go_ahead && !urgent_.empty() ? urgent_.top() : stops_.front().seq;
}

void Itinerary::Arrived(EventSeq seq) {
  CHECK(Next() == seq);
  Stop& stop = *Pending(seq);
  stop.settled = true;
  --pending_;
  in_a_row_ = seq == stops_.front().seq ? 0 : in_a_row_ + 1;
  cursor_.ahead[seq] = {stop.alert, stop.ending};
  Advance();
}

void Itinerary::Replan() {
  seen_ = cursor_.done;
  stops_.clear();
  open_.clear();
  for (const AlertId alert : cursor_.open) open_[alert] = {};
  urgent_ = {};
  pending_ = 0;
  unseen_ahead_ = cursor_.ahead.size();
}

void Itinerary::Forget(AlertId alert) {
  cursor_.open.erase(alert);
  open_.erase(alert);
}

std::uint64_t Itinerary::Waiting(std::uint64_t unseen) const {
  return pending_ + unseen - std::min(unseen, unseen_ahead_);
}

bool Itinerary::Wants(const store::EventOutline& event) const {
  const bool addressed = event.receivers.empty()
                             ? !options_.only_watches
                             : std::ranges::count(event.receivers, options_.receiver) > 0;
  if (IsEnding(event.state)) {
    const bool takes_all = options_.is_record && options_.min_severity == Severity::kNormal;
    return open_.contains(event.id) || (addressed && takes_all);
  }
  return addressed && event.severity >= options_.min_severity &&
         (options_.is_record || !event.delayed || event.still_open);
}

void Itinerary::Plan(Stop stop) {
  stop.previous = std::exchange(open_[stop.alert], stop.seq);
  if (stop.ending) open_.erase(stop.alert);
  pending_ += stop.settled ? 0 : 1;
  stops_.push_back(stop);
}

std::uint64_t Itinerary::Recall(EventSeq last) {
  std::uint64_t count = 0;
  for (auto each = cursor_.ahead.upper_bound(seen_);
       each != cursor_.ahead.end() && each->first <= last; ++each, ++count) {
    const auto& [seq, sent] = *each;
    Plan({.seq = seq, .alert = sent.alert, .ending = sent.ending, .settled = true});
    // The earlier run, with other options, did not want these. They would now be out of order.
    for (Stop* stop = Pending(stops_.back().previous); stop != nullptr;
         stop = Pending(stop->previous)) {
      stop->settled = true;
      --pending_;
    }
  }
  unseen_ahead_ -= count;
  return count;
}

Itinerary::Stop* Itinerary::Pending(EventSeq seq) {
  const auto found = std::ranges::lower_bound(stops_, seq, {}, &Stop::seq);
  return found == stops_.end() || found->seq != seq || found->settled ? nullptr : &*found;
}

void Itinerary::Hasten(EventSeq seq) {
  for (Stop* stop = Pending(seq); stop != nullptr && !stop->urgent;
       stop = Pending(stop->previous)) {
    stop->urgent = true;
    urgent_.push(stop->seq);
  }
}

void Itinerary::Advance() {
  while (!urgent_.empty() && Pending(urgent_.top()) == nullptr) urgent_.pop();
  for (; !stops_.empty() && stops_.front().settled; stops_.pop_front()) {
    const Stop& stop = stops_.front();
    expired_ += stop.missed;
    if (stop.ending) cursor_.open.erase(stop.alert);
    if (!stop.ending && stop.missed == 0) cursor_.open.insert(stop.alert);
    cursor_.ahead.erase(stop.seq);
    cursor_.done = stop.seq;
  }
  if (stops_.empty()) cursor_.done = seen_;
}

}  // namespace groundswell::notify
