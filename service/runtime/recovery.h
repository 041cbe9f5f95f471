#pragma once
#include <memory>
#include <optional>

#include "engine/engine.h"
#include "store/store.h"

namespace groundswell::runtime {

struct Recovered {
  std::unique_ptr<engine::Engine> engine;  // It has resumed from the journal.
  Changes changes;                         // What that led to.
  std::optional<store::Generation> from;   // The checkpoint, unless the store is new.
  bool needs_checkpoint = false;           // The store is new, or settings have changed.
};

// Makes the engine from the newest sound checkpoint and the journal. It never starts empty in
// place of state that it cannot read, and refuses settings under which the replay could contradict
// what has been shown.
Result<Recovered> Recover(const engine::EngineOptions& options, store::Store& store);

// The configuration's rules, with the stored watches and mutes that came through the API.
Rules MergeRules(Rules configured, const Rules& stored);

}  // namespace groundswell::runtime
