#pragma once
#include <map>
#include <string>
#include <vector>

#include "core/alert.h"
#include "core/assignments.h"
#include "core/journal.h"
#include "core/snapshot.h"
#include "core/topic.h"

namespace groundswell {

struct LineageEvent {
  Time time;
  std::string model;
  Lineage change;

  friend bool operator==(const LineageEvent&, const LineageEvent&) = default;
};

// A cluster of posts that the detector scored.
struct CandidateRow {
  Time time;
  std::vector<std::string> posts;  // The ids of its most typical.
  bool told = false;
  std::vector<float> features;
};

// Terms that a topic had in this period from posts that have since been erased or edited.
struct Withdrawal {
  TopicId topic;
  Time from;
  Time to;
  std::vector<TermHash> terms;  // Of their spellings.
};

// What the engine has taken in and found. It must be durable before any of it, or a later
// snapshot, is shown.
struct Changes {
  std::vector<JournalEntry> journal;
  std::vector<Edit> edits;  // In the order of their arrival.
  std::vector<Withdrawal> withdrawals;
  std::vector<AlertEvent> events;
  std::vector<LineageEvent> lineage;
  std::vector<Frame> frames;
  // Of the topics that raised the events, since a story can start and end between two frames.
  std::vector<TopicPoint> points;
  Assignments assignments;                      // Only if the engine is asked for them.
  std::vector<CandidateRow> candidates;         // Likewise.
  SliceId frontier = kBeforeAllSlices;          // The slices before it are sealed.
  std::vector<std::uint64_t> topic_ids_issued;  // By lane.

  void Append(Changes later);
};

// How far an earlier run got. The world may have seen all of it.
struct Committed {
  SliceId frontier = kBeforeAllSlices;
  AlertId last_alert;
  EventSeq last_event;
  std::vector<AlertEvent> open;  // The latest event of each alert that has not ended.
  std::vector<std::uint64_t> topic_ids_issued;
};

// The engine's whole state, as named messages of proto/.
using Checkpoint = std::map<std::string, std::string>;

}  // namespace groundswell
