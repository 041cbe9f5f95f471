#pragma once
#include <algorithm>
#include <memory>
#include <vector>

#include "engine/engine.h"
#include "support/invented_log.h"

namespace groundswell::testing_support {

// An engine on one partition, with all that it has reported.
class EngineRun {
 public:
  explicit EngineRun(const Rules& rules = {}, engine::EngineOptions options = {})
      : options_(std::move(options)), engine_(engine::Engine::Create(options_).value()) {
    Apply(Seek());
    Apply(ReplaceRules{rules});
  }

  void Apply(const engine::Input& input) {
    const Changes changes = engine_->Apply(input);
    journal.insert(journal.end(), changes.journal.begin(), changes.journal.end());
    events.insert(events.end(), changes.events.begin(), changes.events.end());
    frames.insert(frames.end(), changes.frames.begin(), changes.frames.end());
  }

  // Leaves the last few seconds open.
  void Add(const Lines& lines) {
    Apply(engine::Records{BatchOf(lines, {}, next_)});
    next_.value += std::ssize(lines);
  }

  // Then seals all that is open, as a timeout would.
  void AddAndSeal(const Lines& lines) {
    Add(lines);
    Apply(Watermark{{}, next_, {engine_->TakeProgress().latest_open.value + 1}});
  }

  void Restart() {
    const Checkpoint checkpoint = engine_->Freeze().Serialise();
    engine_ = engine::Engine::Create(options_, &checkpoint).value();
  }

  [[nodiscard]] std::vector<AlertEvent> In(AlertState state, std::string_view watch = "") const {
    std::vector<AlertEvent> found;
    std::ranges::copy_if(events, std::back_inserter(found), [&](const AlertEvent& event) {
      return event.state == state && event.watch == watch;
    });
    return found;
  }

  [[nodiscard]] Counts counts() const { return engine_->TakeProgress().counts; }
  engine::Engine* operator->() { return engine_.get(); }

  std::vector<JournalEntry> journal;
  std::vector<AlertEvent> events;
  std::vector<Frame> frames;

 private:
  engine::EngineOptions options_;
  std::unique_ptr<engine::Engine> engine_;
  Offset next_;
};

}  // namespace groundswell::testing_support
