#include "engine/model_set.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/stored.h"
#include "models/registry.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

std::string PartName(std::string_view model) { return fmt::format("model/{}", model); }

}  // namespace

ModelSet::ModelSet(const EngineOptions& options, text::Vocabulary vocabulary)
    : parallel_for_(options.parallel_for),
      memory_budget_(options.memory_budget),
      vocabulary_(std::move(vocabulary)) {
  for (std::uint64_t lane = 0; lane < topic_ids_.size(); ++lane) topic_ids_[lane].lane = lane;
}

Result<std::unique_ptr<ModelSet>> ModelSet::Create(const EngineOptions& options, const Caps& caps,
                                                   const Checkpoint* checkpoint) {
  std::unique_ptr<text::Stemmer> stemmer;
  if (options.stemming != "none") {
    ASSIGN_OR_RETURN(stemmer, text::Stemmer::Create(options.stemming));
  }
  auto set =
      std::make_unique<ModelSet>(options, text::Vocabulary(caps.vocabulary, std::move(stemmer)));
  if (checkpoint != nullptr) RETURN_IF_ERROR(set->RestoreShared(*checkpoint));
  for (const std::string& name : options.models) {
    const models::ModelFactory& factory = *models::FindModel(name);
    const bool stored = checkpoint != nullptr && checkpoint->contains(PartName(name));
    std::size_t& memory_bytes = set->memory_bytes_[factory.lane];
    if (!stored || memory_bytes == 0) memory_bytes = caps.model_bytes;
    ASSIGN_OR_RETURN(auto model,
                     factory.create({.topics = options.topics, .memory_bytes = memory_bytes},
                                    {set->vocabulary_, set->topic_ids_[factory.lane]}));
    if (stored) RETURN_IF_ERROR(model->Restore(PartOf(*checkpoint, PartName(name))));
    if (name == "bursts") set->bursts_ = dynamic_cast<models::BurstModel*>(model.get());
    set->entries_.push_back({.name = factory.name, .model = std::move(model)});
  }
  return set;
}

void ModelSet::ForEach(const std::function<void(models::Model&, models::Outcome&)>& change,
                       bool parallel) {
  const auto one = [this, &change](std::size_t index) {
    entries_[index].outcome.Clear();
    change(*entries_[index].model, entries_[index].outcome);
  };
  Run(entries_.size(), parallel, one);
}

void ModelSet::Run(std::size_t count, bool parallel,
                   const std::function<void(std::size_t)>& task) const {
  if (parallel && parallel_for_) return parallel_for_(count, task);
  for (std::size_t index = 0; index < count; ++index) task(index);
}

const ModelSet::Entry* ModelSet::Find(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? nullptr : &*found;
}

std::vector<std::uint64_t> ModelSet::TopicIdsIssued() const {
  std::vector<std::uint64_t> issued;
  issued.reserve(topic_ids_.size());
  for (const models::TopicIds& ids : topic_ids_) issued.push_back(ids.issued);
  return issued;
}

void ModelSet::SkipTopicIds(std::span<const std::uint64_t> issued) {
  for (std::size_t lane = 0; lane < std::min(issued.size(), topic_ids_.size()); ++lane) {
    topic_ids_[lane].issued = std::max(topic_ids_[lane].issued, issued[lane]);
  }
}

void ModelSet::Save(FrozenState& state) const {
  proto::Models saved;
  for (const std::uint64_t issued : TopicIdsIssued()) saved.add_topic_ids_issued(issued);
  saved.mutable_memory_bytes()->Add(memory_bytes_.begin(), memory_bytes_.end());
  saved.set_memory_budget(memory_budget_);
  state.Add("models", saved.SerializeAsString());
  std::vector<std::string> parts(entries_.size() + 1);
  Run(parts.size(), /*parallel=*/true, [&](std::size_t index) {
    parts[index] = index < entries_.size() ? entries_[index].model->Save() : vocabulary_.Save();
  });
  state.Add("vocabulary", std::move(parts.back()));
  for (std::size_t index = 0; index < entries_.size(); ++index)
    state.Add(PartName(entries_[index].name), std::move(parts[index]));
}

Status ModelSet::RestoreShared(const Checkpoint& checkpoint) {
  proto::Models saved;
  constexpr int kLanes = models::TopicIds::kLanes;
  if (!formats::Parse(PartOf(checkpoint, "models"), saved) ||
      saved.topic_ids_issued_size() != kLanes || saved.memory_bytes_size() != kLanes) {
    return Error{Code::kDamaged, "the stored topic ids are damaged"};
  }
  if (saved.memory_budget() > memory_budget_) {
    return Error{Code::kInvalidConfig,
                 fmt::format("memory_budget: the stored state needs at least {}MiB; keep that, or "
                             "start afresh in another data directory",
                             saved.memory_budget() >> 20)};
  }
  for (int lane = 0; lane < kLanes; ++lane) {
    topic_ids_[lane].issued = saved.topic_ids_issued(lane);
    if (saved.memory_budget() == memory_budget_) memory_bytes_[lane] = saved.memory_bytes(lane);
  }
  return vocabulary_.Restore(PartOf(checkpoint, "vocabulary"));
}

}  // namespace groundswell::engine
