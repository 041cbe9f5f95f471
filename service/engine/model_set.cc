#include "engine/model_set.h"

#include <fmt/core.h>

#include <algorithm>

#include "topics/registry.h"

namespace groundswell::engine {
namespace {

// Below this, handing a slice to other threads costs more than it saves.
constexpr std::size_t kFewestPostsInParallel = 256;

std::string PartName(std::string_view model) { return fmt::format("model/{}", model); }

}  // namespace

Result<std::unique_ptr<ModelSet>> ModelSet::Create(const EngineOptions& options, const Caps& caps,
                                                   const Checkpoint* checkpoint,
                                                   const detect::DetectorContext& context,
                                                   Lanes& lanes) {
  auto set = std::make_unique<ModelSet>(options.parallel_for, context.vocabulary);
  for (const std::string& name : options.models) {
    const ModelInfo& info = *FindModel(name);
    std::optional<std::string_view> saved;
    if (checkpoint != nullptr && checkpoint->contains(PartName(name)))
      saved = PartOf(*checkpoint, PartName(name));
    RETURN_IF_ERROR(
        info.kind == ModelKind::kDetector
            ? set->AddDetector({.memory_bytes = caps.model_bytes, .candidates = options.candidates},
                               context, saved, lanes)
            : set->AddModel(info, {options.topics, caps.model_bytes}, saved, lanes));
  }
  return set;
}

Status ModelSet::AddModel(const ModelInfo& info, const topics::ModelOptions& options,
                          std::optional<std::string_view> saved, Lanes& lanes) {
  const topics::ModelFactory& factory = *topics::FindModel(info.name);
  const std::size_t memory = lanes.MemoryFor(factory.lane, saved.has_value(), options.memory_bytes);
  Running& running = *models_.emplace_back(std::make_unique<Running>(Running{info.name}));
  ASSIGN_OR_RETURN(running.model, factory.create({options.topics, memory},
                                                 {vocabulary_, lanes.ids(factory.lane)}));
  listed_.push_back({info, *running.model, running.outcome.assignments, running.outcome.lineage});
  return saved ? running.model->Restore(*saved) : Status();
}

Status ModelSet::AddDetector(detect::DetectorOptions options,
                             const detect::DetectorContext& context,
                             std::optional<std::string_view> saved, Lanes& lanes) {
  options.memory_bytes =
      lanes.MemoryFor(Lanes::kOfDetector, saved.has_value(), options.memory_bytes);
  ASSIGN_OR_RETURN(detector_, detect::CreateDetector(options, context));
  listed_.push_back({DetectorInfo(), *detector_, detected_.assignments, detected_.lineage});
  return saved ? detector_->Restore(*saved) : Status();
}

template <typename Change>
void ModelSet::ForEach(bool parallel, const Change& change) {
  const auto start = [&change](auto& model, auto& outcome) {
    outcome.Clear();
    change(model, outcome);
  };
  Run(listed_.size(), parallel, [this, &start](std::size_t index) {
    index < models_.size() ? start(*models_[index]->model, models_[index]->outcome)
                           : start(*detector_, detected_);
  });
}

void ModelSet::Run(std::size_t count, bool parallel,
                   const std::function<void(std::size_t)>& task) const {
  if (parallel && parallel_for_) return parallel_for_(count, task);
  for (std::size_t index = 0; index < count; ++index) task(index);
}

void ModelSet::Learn(const Slice& slice) {
  ForEach(slice.posts.size() >= kFewestPostsInParallel,
          [&slice](auto& model, auto& outcome) { model.Learn(slice, outcome); });
}

void ModelSet::ForgetTerms(std::span<const TermId> terms) {
  ForEach(/*parallel=*/true,
          [terms](auto& model, auto& outcome) { model.ForgetTerms(terms, outcome); });
}

void ModelSet::Erase(std::span<const Erasure> erasures) {
  for (const auto& running : models_) running->outcome.Clear();
  detected_.Clear();
  if (detector_) detector_->Erase(erasures, detected_);
}

void ModelSet::SetSensitivity(double sensitivity) {
  if (detector_) detector_->SetSensitivity(sensitivity);
}

const ModelSet::Listed* ModelSet::Find(std::string_view name) const {
  const auto found =
      std::ranges::find(listed_, name, [](const Listed& each) { return each.info.name; });
  return found == listed_.end() ? nullptr : &*found;
}

void ModelSet::Save(FrozenState& state) const {
  std::vector<std::pair<std::string, std::function<std::string()>>> parts;
  parts.reserve(listed_.size() + 1);
  for (const auto& running : models_)
    parts.emplace_back(PartName(running->name), [&running] { return running->model->Save(); });
  if (detector_) parts.emplace_back(PartName(detect::kName), [this] { return detector_->Save(); });
  parts.emplace_back("vocabulary", [this] { return vocabulary_.Save(); });

  std::vector<std::string> bytes(parts.size());
  Run(parts.size(), /*parallel=*/true, [&](std::size_t i) { bytes[i] = parts[i].second(); });
  for (std::size_t i = 0; i < parts.size(); ++i) state.Add(parts[i].first, std::move(bytes[i]));
}

}  // namespace groundswell::engine
