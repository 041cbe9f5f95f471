#pragma once
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "detect/detector.h"
#include "engine/catalogue.h"
#include "engine/frozen_state.h"
#include "engine/lanes.h"
#include "engine/options.h"
#include "topics/model.h"

namespace groundswell::engine {

// What learns from the whole feed: the topic models and the detector, side by side.
class ModelSet {
 public:
  // One name of the `model` setting, as users see it.
  struct Listed {
    const ModelInfo& info;
    const TopicSource& source;
    const std::vector<TopicId>& assignments;  // Both of the latest Learn or ForgetTerms.
    const std::vector<Lineage>& lineage;
  };

  // With a checkpoint, a model that is not in it starts empty and one that is not wanted is
  // dropped. The context's vocabulary and `lanes` have been restored from it, and outlive the set.
  static Result<std::unique_ptr<ModelSet>> Create(const EngineOptions& options, const Caps& caps,
                                                  const Checkpoint* checkpoint,
                                                  const detect::DetectorContext& context,
                                                  Lanes& lanes);
  ModelSet(ParallelFor parallel_for, const text::Vocabulary& vocabulary)
      : parallel_for_(std::move(parallel_for)), vocabulary_(vocabulary) {}

  void Learn(const Slice& slice);
  void ForgetTerms(std::span<const TermId> terms);
  // Only the detector takes evidence back.
  void Erase(std::span<const Erasure> erasures);
  void SetSensitivity(double sensitivity);

  // In the order of the setting.
  [[nodiscard]] std::span<const Listed> listed() const { return listed_; }
  // Null if it does not run.
  [[nodiscard]] const Listed* Find(std::string_view name) const;
  [[nodiscard]] const detect::Detector* detector() const { return detector_.get(); }
  // What the detector made of the latest Learn, ForgetTerms or Erase.
  [[nodiscard]] const detect::Outcome& detected() const { return detected_; }

  // With the vocabulary, and several at once, since the feed waits for this.
  void Save(FrozenState& state) const;

 private:
  struct Running {
    std::string_view name;
    std::unique_ptr<topics::Model> model;
    topics::Outcome outcome;
  };

  Status AddModel(const ModelInfo& info, const topics::ModelOptions& options,
                  std::optional<std::string_view> saved, Lanes& lanes);
  Status AddDetector(detect::DetectorOptions options, const detect::DetectorContext& context,
                     std::optional<std::string_view> saved, Lanes& lanes);
  // Calls `change(model, outcome)` on each and on the detector, with an empty outcome.
  template <typename Change>
  void ForEach(bool parallel, const Change& change);
  void Run(std::size_t count, bool parallel, const std::function<void(std::size_t)>& task) const;

  ParallelFor parallel_for_;
  const text::Vocabulary& vocabulary_;
  std::vector<std::unique_ptr<Running>> models_;
  std::unique_ptr<detect::Detector> detector_;
  detect::Outcome detected_;
  std::vector<Listed> listed_;
};

}  // namespace groundswell::engine
