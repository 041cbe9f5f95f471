#include "runtime/recovery.h"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace groundswell::runtime {
namespace {

Result<Recovered> RecoverFrom(store::Generation generation, const engine::EngineOptions& options,
                              store::Store& store) {
  ASSIGN_OR_RETURN(const Checkpoint checkpoint, store.checkpoints().Load(generation));
  Recovered recovered{.from = generation};
  ASSIGN_OR_RETURN(recovered.engine, engine::Engine::Create(options, &checkpoint));

  auto stored = engine::SettingsOf(checkpoint);
  const bool is_current = store.committed_frontier() <= recovered.engine->TakeProgress().frontier;
  for (const auto& [name, value] : engine::StateSettings(options)) {
    if (stored[name] == value) continue;
    recovered.needs_checkpoint = true;
    if (is_current) continue;
    return Error{
        Code::kInvalidConfig,
        fmt::format("{}: it was {}, and the service did not stop cleanly. Start it once as it "
                    "was, let it catch up, stop it with SIGTERM, and then make the change",
                    name, stored[name])};
  }
  engine::Resume resume;
  ASSIGN_OR_RETURN(resume.journal, store.checkpoints().JournalSince(generation));
  ASSIGN_OR_RETURN(resume.committed, store.LastCommitted());
  recovered.changes = recovered.engine->Apply(std::move(resume));
  return recovered;
}

template <typename Rule>
void Merge(std::vector<Rule>& configured, const std::vector<Rule>& stored) {
  const std::size_t count = configured.size();
  for (const Rule& rule : stored) {
    if (!rule.read_only &&
        !std::ranges::binary_search(std::span(configured).first(count), rule.id, {}, &Rule::id)) {
      configured.push_back(rule);
    }
  }
  std::ranges::sort(configured, {}, &Rule::id);
}

}  // namespace

Result<Recovered> Recover(const engine::EngineOptions& options, store::Store& store) {
  ASSIGN_OR_RETURN(const auto generations, store.checkpoints().List());
  for (const store::Generation generation : generations) {
    auto recovered = RecoverFrom(generation, options, store);
    if (recovered.ok() && generation != generations.front()) {
      spdlog::warn("falling back to checkpoint {}, and replaying the feed from there",
                   generation.value);
    }
    if (recovered.ok() || recovered.error().code != Code::kDamaged) return recovered;
    spdlog::error("cannot use checkpoint {}: {}", generation.value, recovered.error().message);
  }
  if (!generations.empty() || store.committed_frontier() != kBeforeAllSlices) {
    return Error{
        Code::kDamaged,
        "data_dir has no sound checkpoint; restore a backup, or start afresh in another data_dir"};
  }
  ASSIGN_OR_RETURN(auto engine, engine::Engine::Create(options));
  return Recovered{.engine = std::move(engine), .needs_checkpoint = true};
}

Rules MergeRules(Rules configured, const Rules& stored) {
  Merge(configured.watches, stored.watches);
  Merge(configured.mutes, stored.mutes);
  return configured;
}

}  // namespace groundswell::runtime
