#pragma once
#include <memory>
#include <variant>
#include <vector>

#include "core/changes.h"
#include "core/journal.h"
#include "core/record.h"

namespace groundswell::engine {

// The next records of a partition that a Seek has introduced. With none, only its position moves.
struct Records {
  std::shared_ptr<const RecordBatch> batch;
};

// No partition will get another record, as at the end of the files.
struct EndOfLog {};

// Takes the words that only erased and edited posts had out of the vocabulary and history. It reads
// all recent posts, so the engine itself does it only once in half of them.
struct ClearErased {};

// What an earlier run stored after the checkpoint. If it comes, it comes first.
//
// No alert event is reported of the slices that were committed. A replay finds those again, unless
// records were skipped or are now read otherwise; either way, numbering goes on from there.
struct Resume {
  std::vector<JournalEntry> journal;
  Committed committed;
};

// The first two are the log. The next five come back in Changes::journal, for Resume.
// A RuleEdit must have passed CheckEdit, and holds from the first slice that can still change.
using Input =
    std::variant<Records, EndOfLog, Watermark, Seek, Sighting, RuleEdit, ClearErased, Resume>;

}  // namespace groundswell::engine
