#include "engine/alert_book.h"

#include "formats/stored.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {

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
  for (AlertEvent& event : ended) {
    event.state = AlertState::kResolved;
    event.time = time;
    event = *Enter(event);
  }
  return ended;
}

const AlertEvent* AlertBook::FindOpen(TopicId topic) const {
  const auto found = open_.find(topic);
  return found == open_.end() ? nullptr : &found->second;
}

void AlertBook::Save(proto::AlertBook& out) const {
  out.set_alerts(last_alert_.value);
  out.set_events(last_event_.value);
  for (const auto& [topic, event] : open_) formats::Write(event, *out.add_open());
}

void AlertBook::Restore(const proto::AlertBook& saved) {
  last_alert_ = {saved.alerts()};
  last_event_ = {saved.events()};
  for (const proto::AlertEvent& event : saved.open()) open_[{event.topic()}] = formats::Read(event);
}

}  // namespace groundswell::engine
