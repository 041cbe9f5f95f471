#include "engine/catalogue.h"

#include <algorithm>
#include <vector>

#include "detect/detector.h"
#include "topics/registry.h"

namespace groundswell::engine {

std::span<const ModelInfo> AllModels() {
  static const std::vector<ModelInfo> all = [] {
    std::vector<ModelInfo> infos = {{detect::kName, ModelKind::kDetector}};
    for (const topics::ModelFactory& model : topics::RegisteredModels())
      infos.push_back({model.name, model.kind, model.takes_topic_count});
    return infos;
  }();
  return all;
}

const ModelInfo& DetectorInfo() { return AllModels().front(); }

const ModelInfo* FindModel(std::string_view name) {
  const auto found = std::ranges::find(AllModels(), name, &ModelInfo::name);
  return found == AllModels().end() ? nullptr : &*found;
}

std::vector<std::string_view> FeatureNames() { return detect::FeatureNames(); }

bool RaisesAlerts(std::span<const std::string> names) {
  return std::ranges::count(names, &DetectorInfo(), FindModel) > 0;
}

}  // namespace groundswell::engine
