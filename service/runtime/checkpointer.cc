#include "runtime/checkpointer.h"

namespace groundswell::runtime {
namespace {

using namespace std::chrono_literals;

// However fast the feed, a restart has at most a few seconds' work to do again.
constexpr std::uint64_t kMostRecordsBetween = 2'000'000;
// With a checkpoint each time, an erased text is in neither of the two after two of these.
constexpr Duration kTidyEvery = 1h;

}  // namespace

feed::Positions PositionsOf(const engine::Progress& progress) {
  feed::Positions positions;
  for (const auto& partition : progress.partitions) positions[partition.id] = partition.position;
  return positions;
}

Checkpointer::Checkpointer(const CheckpointOptions& options, const engine::Engine& engine,
                           store::Store& store, api::Metrics& metrics,
                           std::optional<store::Generation> sound)
    : options_(options),
      engine_(engine),
      store_(store),
      metrics_(metrics),
      sound_(sound),
      records_at_begin_(engine.TakeProgress().counts.settled()) {}

bool Checkpointer::TidyDue() const { return abs(WallTime() - store_.last_tidied()) > kTidyEvery; }

bool Checkpointer::Due(std::uint64_t records) const {
  if (written_.valid()) return false;
  if (records - records_at_begin_ > kMostRecordsBetween) return true;
  return Steady::now() - begun_ >= options_.interval && (changed_ || TidyDue());
}

Status Checkpointer::Begin() {
  begun_ = Steady::now();
  const engine::Progress progress = engine_.TakeProgress();
  records_at_begin_ = progress.counts.settled();
  ASSIGN_OR_RETURN(writing_, store_.NextGeneration());
  changed_ = false;
  engine::FrozenState state = engine_.Freeze();
  // Posts dated ahead must not make the rest look old.
  const Time data_time = std::min(progress.time.value_or(Time{}), WallTime());
  written_ = std::async(
      std::launch::async,
      [this, state = std::move(state), positions = PositionsOf(progress), data_time,
       pause = Steady::now() - begun_]() mutable -> Result<feed::Positions> {
        Checkpoint checkpoint = std::move(state).Serialise();
        const Offset log_position =
            options_.embedded_log && !positions.empty() ? positions.begin()->second.next : Offset{};
        RETURN_IF_ERROR(store_.checkpoints().Write(writing_, checkpoint, log_position, sound_));
        std::size_t bytes = 0;
        for (const auto& [name, part] : std::exchange(checkpoint, {})) bytes += part.size();
        metrics_.ObserveCheckpoint(pause, Steady::now() - begun_, bytes);

        sound_ = writing_;
        if (TidyDue()) RETURN_IF_ERROR(store_.Tidy(data_time, options_.retention, WallTime()));
        return positions;
      });
  return {};
}

std::optional<Result<feed::Positions>> Checkpointer::Collect(bool wait) {
  if (!written_.valid() || (!wait && written_.wait_for(0s) != std::future_status::ready))
    return std::nullopt;
  Result<feed::Positions> result = written_.get();
  changed_ = changed_ || !result.ok();
  if (result.ok()) last_written_ = WallTime();
  return result;
}

}  // namespace groundswell::runtime
