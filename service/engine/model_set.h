#pragma once
#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/frozen_state.h"
#include "engine/options.h"
#include "models/bursts/burst_model.h"
#include "models/model.h"
#include "text/vocabulary.h"

namespace groundswell::engine {

// The models that run on the whole feed, with the vocabulary and the topic ids that they share.
// It does not move, since models point into it.
class ModelSet {
 public:
  struct Entry {
    std::string_view name;
    std::unique_ptr<models::Model> model;
    models::Outcome outcome;  // Of the latest ForEach.
  };

  // With a checkpoint, a model that is not in it starts empty and one that is not wanted is
  // dropped.
  static Result<std::unique_ptr<ModelSet>> Create(const EngineOptions& options, const Caps& caps,
                                                  const Checkpoint* checkpoint);
  ModelSet(const EngineOptions& options, text::Vocabulary vocabulary);
  ModelSet(const ModelSet&) = delete;
  ModelSet& operator=(const ModelSet&) = delete;

  // Calls `change(model, outcome)` on each model, with an empty outcome, maybe on several at once.
  void ForEach(const std::function<void(models::Model&, models::Outcome&)>& change, bool parallel);

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  // Null if it does not run.
  [[nodiscard]] models::BurstModel* bursts() const { return bursts_; }
  [[nodiscard]] const Entry* Find(std::string_view name) const;

  text::Vocabulary& vocabulary() { return vocabulary_; }
  [[nodiscard]] const text::Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] std::vector<std::uint64_t> TopicIdsIssued() const;
  // Never gives out one of these.
  void SkipTopicIds(std::span<const std::uint64_t> issued);
  // For the models of watches, which share the last lane of topic ids.
  models::ModelContext WatchContext() { return {vocabulary_, topic_ids_.back()}; }

  // Saves several models at once, since the feed waits for this.
  void Save(FrozenState& state) const;

 private:
  void Run(std::size_t count, bool parallel, const std::function<void(std::size_t)>& task) const;
  Status RestoreShared(const Checkpoint& checkpoint);

  ParallelFor parallel_for_;
  std::size_t memory_budget_;
  text::Vocabulary vocabulary_;
  std::array<models::TopicIds, models::TopicIds::kLanes> topic_ids_;
  // By lane. A model keeps its size when another is added beside it.
  std::array<std::size_t, models::TopicIds::kLanes> memory_bytes_{};
  std::vector<Entry> entries_;
  models::BurstModel* bursts_ = nullptr;
};

}  // namespace groundswell::engine
