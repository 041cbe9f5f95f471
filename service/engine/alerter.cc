#include "engine/alerter.h"

#include <limits>

namespace groundswell::engine {

void Alerter::Report(const detect::Detector& detector, const detect::Outcome& outcome,
                     const Output& out) {
  of_feed_ = &detector;
  Report(nullptr, detector, outcome, out);
  for (const detect::Candidate& candidate : outcome.candidates) {
    out.changes.candidates.push_back(
        {out.time, describer_.IdsOf(candidate.typical), candidate.told, candidate.features});
  }
}

void Alerter::Learn(const Slice& slice, std::span<const Record* const> records, const Output& out) {
  watches_.Learn(slice, records, ReportTo(out));
}

void Alerter::ForgetTerms(std::span<const TermId> terms, const Output& out) {
  watches_.ForEach([terms](auto& detector, auto& outcome) { detector.ForgetTerms(terms, outcome); },
                   ReportTo(out));
}

void Alerter::Erase(std::span<const Erasure> erasures, const Output& out) {
  watches_.ForEach([erasures](auto& detector, auto& outcome) { detector.Erase(erasures, outcome); },
                   ReportTo(out));
}

// Those that go are first, so that the new ones can have their memory.
void Alerter::ChangeWatches(const RuleList<Watch>& before, const RuleList<Watch>& after,
                            const Output& out) {
  after.ForEachChangeFrom(before, [&](const auto& old, const auto& current) {
    if (!old || (current && current->filter == old->filter)) return;
    watches_.Remove(old->id);
    for (AlertEvent& event : book_.Abandon(old->id, out.time)) Announce(std::move(event), out);
  });
  after.ForEachChangeFrom(before, [this](const auto& /*old*/, const auto& current) {
    if (current) watches_.Upsert(current);
  });
}

void Alerter::Adopt(const Committed& committed, const Output& out) {
  for (AlertEvent& event : book_.Adopt(committed, out.time)) Announce(std::move(event), out);
}

Status Alerter::Restore(std::string_view watches, const proto::AlertBook* book) {
  if (book != nullptr) book_.Restore(*book);
  return watches_.Restore(watches);
}

detect::WatchSet::Report Alerter::ReportTo(const Output& out) {
  return [this, &out](const Watch& watch, const auto& detector, const auto& outcome) {
    Report(&watch, detector, outcome, out);
  };
}

void Alerter::Report(const Watch* watch, const detect::Detector& detector,
                     const detect::Outcome& outcome, const Output& out) {
  for (const Burst& burst : outcome.bursts) {
    AlertEvent event = describer_.Describe(burst);
    event.time = out.time;
    event.logged = out.logged;
    if (watch != nullptr) {
      event.watch = watch->id;
      event.receivers = watch->receivers;
      if (event.label.empty()) event.label = watch->id;
    }
    if (!IsEnding(burst.state)) event.same_as = SameAs(burst, detector);
    auto entered = book_.Enter(std::move(event));
    if (!entered) continue;
    if (history_ && !IsEnding(burst.state)) NotePoint(detector, *entered, out.changes);
    Announce(*std::move(entered), out);
  }
}

// The oldest, since that is the one that a receiver of them all has been told of.
AlertId Alerter::SameAs(const Burst& burst, const detect::Detector& teller) const {
  AlertId oldest;
  const auto ask = [&](const detect::Detector& other) {
    if (&other == &teller || !other.HasActive()) return;
    const AlertEvent* const open =
        book_.FindOpen(other.StoryOf(burst.typical, burst.evidence.started));
    if (open != nullptr && (oldest == AlertId{} || open->id < oldest)) oldest = open->id;
  };
  ask(*of_feed_);
  for (const auto& [id, entry] : watches_.entries()) ask(*entry.detector);
  return oldest;
}

void Alerter::NotePoint(const detect::Detector& detector, const AlertEvent& event,
                        Changes& changes) const {
  for (const Topic& topic : detector.Topics(std::numeric_limits<std::size_t>::max())) {
    if (topic.id != event.topic) continue;
    TopicView view = describer_.Describe(topic, detect::kName);
    view.examples = event.posts;
    changes.points.push_back({event.time, std::move(view)});
  }
}

void Alerter::Announce(AlertEvent event, const Output& out) {
  ++out.counts.alert_events[static_cast<std::size_t>(event.state)];
  out.changes.events.push_back(std::move(event));
}

}  // namespace groundswell::engine
