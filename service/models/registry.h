#pragma once
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "models/model.h"

namespace groundswell::models {

struct ModelFactory {
  std::string_view name;
  std::uint64_t lane;  // Of TopicIds. It is stored, so it never changes or passes to another model.
  bool takes_topic_count;
  // Fails with kInvalidConfig, naming the option that is out of range.
  Result<std::unique_ptr<Model>> (*create)(const ModelOptions&, const ModelContext&);
};

std::span<const ModelFactory> RegisteredModels();

// Null if there is no such model.
const ModelFactory* FindModel(std::string_view name);

}  // namespace groundswell::models
