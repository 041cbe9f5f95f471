#include "models/registry.h"

#include <algorithm>

#include "models/bbtm.h"
#include "models/btm.h"
#include "models/bursts/burst_model.h"
#include "models/ibtm.h"
#include "models/lda.h"
#include "models/nmf.h"
#include "models/stories.h"
#include "models/wntm.h"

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
    {.name = "ibtm", .lane = 3, .takes_topic_count = true, .create = CreateIbtm},
    {.name = "lda", .lane = 4, .takes_topic_count = true, .create = CreateLda},
    {.name = "wntm", .lane = 5, .takes_topic_count = true, .create = CreateWntm},
    {.name = "nmf", .lane = 6, .takes_topic_count = true, .create = CreateNmf},
    {.name = "rlsi", .lane = 7, .takes_topic_count = true, .create = CreateRlsi},
    {.name = "bbtm", .lane = 8, .takes_topic_count = true, .create = CreateBbtm},
};

}  // namespace

std::span<const ModelFactory> RegisteredModels() { return kModels; }

const ModelFactory* FindModel(std::string_view name) {
  const auto* const found = std::ranges::find(kModels, name, &ModelFactory::name);
  return found == std::end(kModels) ? nullptr : found;
}

}  // namespace groundswell::models
