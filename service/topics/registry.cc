#include "topics/registry.h"

#include <algorithm>

#include "topics/bbtm.h"
#include "topics/btm.h"
#include "topics/ibtm.h"
#include "topics/lda.h"
#include "topics/nmf.h"
#include "topics/stories.h"
#include "topics/wntm.h"

namespace groundswell::topics {
namespace {

// Lane 0 is the detector's, and the last is the watches'.
constexpr ModelFactory kModels[] = {
    {.name = "stories", .lane = 1, .takes_topic_count = false, .create = CreateStories},
    {.name = "btm", .lane = 2, .takes_topic_count = true, .create = CreateBtm},
    {.name = "ibtm", .lane = 3, .takes_topic_count = true, .create = CreateIbtm},
    {.name = "lda", .lane = 4, .takes_topic_count = true, .create = CreateLda},
    {.name = "wntm", .lane = 5, .takes_topic_count = true, .create = CreateWntm},
    {.name = "nmf", .lane = 6, .takes_topic_count = true, .create = CreateNmf},
    {.name = "rlsi", .lane = 7, .takes_topic_count = true, .create = CreateRlsi},
    {.name = "bbtm",
     .lane = 8,
     .takes_topic_count = true,
     .create = CreateBbtm,
     .kind = ModelKind::kRising},
};

}  // namespace

std::span<const ModelFactory> RegisteredModels() { return kModels; }

const ModelFactory* FindModel(std::string_view name) {
  const auto* const found = std::ranges::find(kModels, name, &ModelFactory::name);
  return found == std::end(kModels) ? nullptr : found;
}

}  // namespace groundswell::topics
