#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/snapshot.h"

namespace groundswell::engine {

// One name that the `model` setting takes: a topic model's, or the detector's.
struct ModelInfo {
  std::string_view name;
  ModelKind kind = ModelKind::kThemes;
  bool takes_topic_count = false;
};

std::span<const ModelInfo> AllModels();
const ModelInfo& DetectorInfo();
// Null if there is no such name.
const ModelInfo* FindModel(std::string_view name);

// Those of CandidateRow::features.
std::vector<std::string_view> FeatureNames();

// Whether the detector is among these.
bool RaisesAlerts(std::span<const std::string> names);

}  // namespace groundswell::engine
