#include "models/registry.h"

#include <algorithm>

#include "models/btm.h"
#include "models/bursts/burst_model.h"
#include "models/stories.h"

namespace groundswell::models {
namespace {

Result<std::unique_ptr<Model>> CreateBursts(const ModelOptions& options,
                                            const ModelContext& context) {
  ASSIGN_OR_RETURN(auto model, CreateBurstModel({.memory_bytes = options.memory_bytes}, context));
  return model;
}

constexpr ModelFactory kModels[] = {
    {.name = "bursts", .lane = 0, .takes_topic_count = false, .create = CreateBursts},
    {.name = "stories", .lane = 1, .takes_topic_count = false, .create = CreateStories},
    {.name = "btm", .lane = 2, .takes_topic_count = true, .create = CreateBtm},
};

}  // namespace

std::span<const ModelFactory> RegisteredModels() { return kModels; }

const ModelFactory* FindModel(std::string_view name) {
  const auto* const found = std::ranges::find(kModels, name, &ModelFactory::name);
  return found == std::end(kModels) ? nullptr : found;
}

}  // namespace groundswell::models
