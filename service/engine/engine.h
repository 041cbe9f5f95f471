#pragma once
#include <cstddef>
#include <map>
#include <memory>

#include "core/changes.h"
#include "core/record.h"
#include "core/result.h"
#include "core/snapshot.h"
#include "engine/learner.h"
#include "engine/options.h"
#include "engine/sequencer.h"

namespace groundswell::engine {

// Turns partitions of records into topics and alerts.
//
// The result is a function of each partition's records and of the journal. It does not depend on
// how batches are cut or interleaved, nor on a Freeze and a Create from it at any point.
// Not thread-safe: one thread owns it, and others read its snapshots.
class Engine {
 public:
  // Fails with kInvalidConfig, naming the setting, or with kDamaged.
  static Result<std::unique_ptr<Engine>> Create(const EngineOptions& options,
                                                const Checkpoint* checkpoint = nullptr);
  Engine(const EngineOptions& options, const Caps& caps);

  // Takes an input that is not in the log, and reports it in Changes. Requires rules that have
  // passed CheckRules.
  void Note(const JournalEntry& entry);
  // The same for an entry that is already stored. Give it all of those before the next Advance.
  void Recall(const JournalEntry& entry);
  // After a restart: reports no alert event of the slices that were shown. A replay finds those
  // again, unless records were skipped or are now read otherwise; either way, numbering goes on
  // from what was shown.
  void CatchUpWith(Shown shown) { catching_up_ = std::move(shown); }
  // Requires a partition that a Release has introduced. Returns the latest slice that it added to.
  SliceId Add(const std::shared_ptr<const RecordBatch>& batch);
  // Learns from the earliest slice that can get no more records, if there is one.
  bool AdvanceOneSlice();
  void Advance() {
    while (AdvanceOneSlice()) {
    }
  }

  [[nodiscard]] const Changes& changes() const { return changes_; }
  Changes TakeChanges();
  [[nodiscard]] Snapshot TakeSnapshot() const;
  [[nodiscard]] FrozenState Freeze() const;

  // The rules, with the edits that wait for their slice.
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Caps& caps() const { return caps_; }
  Sequencer& sequencer() { return sequencer_; }
  Learner& learner() { return *learner_; }
  [[nodiscard]] const Sequencer& sequencer() const { return sequencer_; }
  [[nodiscard]] const Learner& learner() const { return *learner_; }

 private:
  void RecordFrame(Time next_slice);

  EngineOptions options_;
  Caps caps_;
  Changes changes_;
  Sequencer sequencer_;
  std::unique_ptr<Learner> learner_;
  std::map<SliceId, Rules> rule_changes_;
  std::shared_ptr<const Rules> rules_ = std::make_shared<const Rules>();
  std::optional<Shown> catching_up_;
  Time frame_time_;  // Of the latest frame of history.
  std::uint64_t frame_posts_ = 0;
};

// The StateSettings with which a checkpoint was made.
std::map<std::string, std::string> SettingsOf(const Checkpoint& checkpoint);

}  // namespace groundswell::engine
