#pragma once
#include <map>
#include <memory>
#include <string>

#include "core/changes.h"
#include "core/result.h"
#include "core/snapshot.h"
#include "engine/frozen_state.h"
#include "engine/input.h"
#include "engine/options.h"
#include "engine/progress.h"
#include "engine/question.h"
#include "engine/rule_set.h"

namespace groundswell::engine {

// Turns partitions of records into topics and alerts. Apply is the only call that changes it.
//
// The result is a function of each partition's records and of the journal. It does not depend on
// how batches are cut or interleaved, nor on a Freeze and a Create from it at any point.
// Not thread-safe: one thread owns it, and others read what that one copies out.
class Engine {
 public:
  // Fails with kInvalidConfig, naming the setting, or with kDamaged.
  static Result<std::unique_ptr<Engine>> Create(const EngineOptions& options,
                                                const Checkpoint* checkpoint = nullptr);
  virtual ~Engine() = default;

  // Takes the input, and then learns from every slice that can get no more records.
  [[nodiscard]] virtual Changes Apply(const Input& input) = 0;

  [[nodiscard]] virtual Result<Answer> Query(const Question& question) const = 0;
  [[nodiscard]] virtual Progress TakeProgress() const = 0;
  // It is not redacted: codec::Redactor does that.
  [[nodiscard]] virtual Snapshot TakeSnapshot() const = 0;
  [[nodiscard]] virtual FrozenState Freeze() const = 0;

  // With the edits that wait for their slice. Valid until the next Apply.
  [[nodiscard]] virtual const RuleSet& rules() const = 0;
  [[nodiscard]] virtual const Caps& caps() const = 0;
};

// The StateSettings with which a checkpoint was made.
std::map<std::string, std::string> SettingsOf(const Checkpoint& checkpoint);

}  // namespace groundswell::engine
