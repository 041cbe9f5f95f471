#pragma once
#include <optional>
#include <span>

#include "core/changes.h"
#include "detect/watch_set.h"
#include "engine/alert_book.h"
#include "engine/describer.h"
#include "engine/rule_set.h"

namespace groundswell::engine {

// Turns what detectors find into numbered, worded alert events: for the whole feed, and for each
// watch, whose detectors it runs.
class Alerter {
 public:
  // When the events of a call happen, and where they go.
  struct Output {
    Time time;
    std::optional<Time> logged;  // When the slice's last record entered the log.
    Changes& changes;
    Counts& counts;
  };

  // With `history`, each event also leaves a point in its topic's history.
  Alerter(const Describer& describer, const detect::DetectorContext& of_watches,
          std::size_t watch_bytes, bool history)
      : describer_(describer), watches_(of_watches, watch_bytes), history_(history) {}

  // For the whole feed's detector, which is reported before the watches' in each step.
  void Report(const detect::Detector& detector, const detect::Outcome& outcome, const Output& out);

  // For the watches' detectors. `records` has the record of each post of the slice.
  void Learn(const Slice& slice, std::span<const Record* const> records, const Output& out);
  void ForgetTerms(std::span<const TermId> terms, const Output& out);
  void Erase(std::span<const Erasure> erasures, const Output& out);
  // A watch that goes, or gets another filter, loses its baseline and ends its open alerts.
  void ChangeWatches(const RuleList<Watch>& before, const RuleList<Watch>& after,
                     const Output& out);

  // Goes on from what an earlier run committed.
  void Adopt(const Committed& committed, const Output& out);

  [[nodiscard]] const detect::WatchSet& watches() const { return watches_; }
  [[nodiscard]] const AlertBook& book() const { return book_; }

  // Without `book`, as when no detector runs, Adopt ends the alerts that were open.
  Status Restore(std::string_view watches, const proto::AlertBook* book);

 private:
  void Report(const Watch* watch, const detect::Detector& detector, const detect::Outcome& outcome,
              const Output& out);
  detect::WatchSet::Report ReportTo(const Output& out);
  [[nodiscard]] AlertId SameAs(const Burst& burst, const detect::Detector& teller) const;
  void NotePoint(const detect::Detector& detector, const AlertEvent& event, Changes& changes) const;
  static void Announce(AlertEvent event, const Output& out);

  const Describer& describer_;
  detect::WatchSet watches_;
  const detect::Detector* of_feed_ = nullptr;
  bool history_;
  AlertBook book_;
};

}  // namespace groundswell::engine
