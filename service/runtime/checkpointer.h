#pragma once
#include <future>
#include <optional>

#include "api/metrics.h"
#include "clients/clock.h"
#include "engine/engine.h"
#include "feed/feed.h"
#include "store/store.h"

namespace groundswell::runtime {

struct CheckpointOptions {
  Duration interval;
  Duration retention;
  bool embedded_log = false;
};

// Decides when to checkpoint, freezes the state on the engine's thread and writes it on another.
// Once an hour it also tidies the store. Only the engine's thread calls it.
class Checkpointer {
 public:
  // `sound` is the checkpoint that the engine was made from.
  Checkpointer(const CheckpointOptions& options, const engine::Engine& engine, store::Store& store,
               api::Metrics& metrics, std::optional<store::Generation> sound);

  void NoteChange() { changed_ = true; }
  // `records` is how many the engine has settled.
  [[nodiscard]] bool Due(std::uint64_t records) const;
  // Requires that all the engine's changes are committed, and that no checkpoint is being written.
  Status Begin();
  // Once a checkpoint has been written, or has failed to be: its positions, or the reason.
  std::optional<Result<feed::Positions>> Collect(bool wait);

  [[nodiscard]] std::optional<Time> last_written() const { return last_written_; }

 private:
  [[nodiscard]] bool TidyDue() const;

  CheckpointOptions options_;
  const engine::Engine& engine_;
  store::Store& store_;
  api::Metrics& metrics_;
  std::optional<store::Generation> sound_;
  store::Generation writing_;
  bool changed_ = false;
  Steady::time_point begun_ = Steady::now();
  std::uint64_t records_at_begin_;
  std::optional<Time> last_written_;
  std::future<Result<feed::Positions>> written_;  // Last, since its end waits for the writer.
};

feed::Positions PositionsOf(const engine::Progress& progress);

}  // namespace groundswell::runtime
