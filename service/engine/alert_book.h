#pragma once
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/changes.h"

namespace groundswell::proto {
class AlertBook;
}

namespace groundswell::engine {

// Numbers alerts and their events, and keeps each alert's life in order: it fires once, may
// escalate, and ends once, under the label that it last had. Models bound how many are open.
class AlertBook {
 public:
  // Completes `event` with its ids. Nothing if it does not follow from its topic's last event.
  std::optional<AlertEvent> Enter(AlertEvent event);

  // Resolves the open alerts of a watch, or of the whole feed, that nothing follows any longer.
  std::vector<AlertEvent> Abandon(std::string_view watch, Time time);

  [[nodiscard]] EventSeq last_event() const { return last_event_; }
  // Takes up the numbers and the open alerts that were committed, whatever it holds itself. Returns
  // the endings of those among them that it was not following.
  std::vector<AlertEvent> Adopt(const Committed& committed, Time time);

  // The latest event of the topic's open alert, without posts, or null.
  [[nodiscard]] const AlertEvent* FindOpen(TopicId topic) const;
  [[nodiscard]] std::size_t open() const { return open_.size(); }

  void Save(proto::AlertBook& out) const;
  void Restore(const proto::AlertBook& saved);

 private:
  std::vector<AlertEvent> Resolve(std::vector<AlertEvent> open, Time time);

  std::map<TopicId, AlertEvent> open_;
  AlertId last_alert_;
  EventSeq last_event_;
};

}  // namespace groundswell::engine
