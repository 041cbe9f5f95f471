#pragma once
#include <cstddef>
#include <vector>

#include "core/snapshot.h"
#include "engine/learner.h"

// What a Learner knows, in words. None of these changes it.
namespace groundswell::engine {

// Up to `limit` topics of each model.
std::vector<ModelView> ViewModels(const Learner& learner, std::size_t limit);

// All of a snapshot that a Learner knows.
Snapshot ViewAll(const Learner& learner, std::size_t limit);

}  // namespace groundswell::engine
