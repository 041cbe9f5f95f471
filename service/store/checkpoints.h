#pragma once
#include <cstdint>
#include <vector>

#include "core/changes.h"
#include "store/database.h"

namespace groundswell::store {

// Numbers checkpoints in the order of their taking. A journal entry belongs to the generation of
// the latest checkpoint that had been taken, written or not, when it was made.
using Generation = Id<struct GenerationTag, std::uint64_t>;

// Keeps the last two checkpoints, and the journal and the embedded log back to the older.
class Checkpoints {
 public:
  explicit Checkpoints(Database& db) : db_(db) {}

  // Newest first, damaged ones included.
  [[nodiscard]] Result<std::vector<Generation>> List() const;
  // Fails with kDamaged if a checksum does not match.
  [[nodiscard]] Result<Checkpoint> Load(Generation generation) const;
  // What must be replayed on top of that checkpoint, in order.
  [[nodiscard]] Result<std::vector<JournalEntry>> JournalSince(Generation generation) const;

  // Atomic and synced. `log_position` is how far it has read the embedded log.
  // Then drops all that `previous`, a checkpoint that is known to be sound, does not need.
  Status Write(Generation generation, const Checkpoint& checkpoint, Offset log_position,
               std::optional<Generation> previous);

  // `step` counts the entries whose order matters, and is kept up to date. Among the others, a
  // later one about the same thing replaces the earlier, so a quiet partition adds one.
  static void AddToJournal(Generation generation, const JournalEntry& entry, std::uint64_t& step,
                           Batch& batch);

 private:
  Status DropAllBut(Generation older, Generation newer);

  Database& db_;
};

}  // namespace groundswell::store
