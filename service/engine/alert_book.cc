#include "engine/alert_book.h"

#include "codec/stored.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

// Another release may find the same story a little sooner or later.
bool TellsTheSame(const AlertEvent& own, const AlertEvent& committed) {
  return (own.seq == committed.seq && own.time == committed.time) ||
         (own.watch == committed.watch && !committed.terms.empty() &&
          std::ranges::count(own.terms, committed.terms.front()) > 0);
}

}  // namespace

std::optional<AlertEvent> AlertBook::Enter(AlertEvent event) {
  const AlertEvent* const last = FindOpen(event.topic);
  if ((event.state == AlertState::kFiring) != (last == nullptr)) return std::nullopt;
  if (last == nullptr) {
    event.id = {++last_alert_.value};
    event.first_label = event.label;
  } else {
    event.id = last->id;
    event.first_label = last->first_label;
    event.receivers = last->receivers;  // Whoever heard of the start hears of the end.
    if (IsEnding(event.state) || event.terms.empty()) {
      event.label = last->label;
      event.terms = last->terms;
    }
  }
  event.seq = {++last_event_.value};
  if (IsEnding(event.state)) {
    open_.erase(event.topic);
  } else {
    (open_[event.topic] = event).posts.clear();
  }
  return event;
}

std::vector<AlertEvent> AlertBook::Abandon(std::string_view watch, Time time) {
  std::vector<AlertEvent> ended;
  for (const auto& [topic, last] : open_) {
    if (last.watch == watch) ended.push_back(last);
  }
  return Resolve(std::move(ended), time);
}

std::vector<AlertEvent> AlertBook::Adopt(const Committed& committed, Time time) {
  last_alert_ = committed.last_alert;
  last_event_ = committed.last_event;
  const std::map<TopicId, AlertEvent> followed = std::exchange(open_, {});
  std::vector<AlertEvent> lost;
  for (AlertEvent event : committed.open) {
    event.posts.clear();
    event.delayed = false;
    const auto own = followed.find(event.topic);
    if (own == followed.end() || !TellsTheSame(own->second, event)) lost.push_back(event);
    open_[event.topic] = std::move(event);
  }
  return Resolve(std::move(lost), time);
}

std::vector<AlertEvent> AlertBook::Resolve(std::vector<AlertEvent> open, Time time) {
  std::vector<AlertEvent> endings;
  for (AlertEvent& event : open) {
    event.state = AlertState::kResolved;
    event.time = std::max(event.time, time);
    event.logged.reset();
    event.same_as = {};
    if (auto ending = Enter(std::move(event))) endings.push_back(*std::move(ending));
  }
  return endings;
}

const AlertEvent* AlertBook::FindOpen(TopicId topic) const {
  const auto found = open_.find(topic);
  return found == open_.end() ? nullptr : &found->second;
}

void AlertBook::Save(proto::AlertBook& out) const {
  out.set_alerts(last_alert_.value);
  out.set_events(last_event_.value);
  for (const auto& [topic, event] : open_) codec::Write(event, *out.add_open());
}

void AlertBook::Restore(const proto::AlertBook& saved) {
  last_alert_ = {saved.alerts()};
  last_event_ = {saved.events()};
  for (const proto::AlertEvent& event : saved.open()) open_[{event.topic()}] = codec::Read(event);
}

}  // namespace groundswell::engine
