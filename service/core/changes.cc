#include "core/changes.h"

#include <algorithm>
#include <iterator>

namespace groundswell {

void Changes::Append(Changes later) {
  const auto append = [](auto& from, auto& to) { std::ranges::move(from, std::back_inserter(to)); };
  append(later.journal, journal);
  append(later.edits, edits);
  append(later.withdrawals, withdrawals);
  append(later.events, events);
  append(later.lineage, lineage);
  append(later.frames, frames);
  append(later.points, points);
  append(later.candidates, candidates);
  for (std::size_t i = 0; i < later.assignments.size(); ++i) assignments.Add(later.assignments[i]);
  frontier = later.frontier;
  topic_ids_issued = std::move(later.topic_ids_issued);
}

}  // namespace groundswell
