#pragma once
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/snapshot.h"
#include "topics/model.h"

namespace groundswell::topics {

struct ModelFactory {
  std::string_view name;
  std::uint64_t lane;  // Of TopicIds. It is stored, so it never changes or passes to another model.
  bool takes_topic_count;
  // Fails with kInvalidConfig, naming the option that is out of range.
  Result<std::unique_ptr<Model>> (*create)(const ModelOptions&, const ModelContext&);
  ModelKind kind = ModelKind::kThemes;
};

std::span<const ModelFactory> RegisteredModels();

// Null if there is no such model.
const ModelFactory* FindModel(std::string_view name);

}  // namespace groundswell::topics
