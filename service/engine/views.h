#pragma once
#include <cstddef>
#include <vector>

#include "core/snapshot.h"
#include "engine/learner.h"

// What a Learner knows, in words. None of these changes it.
namespace groundswell::engine {

// Up to `limit` topics of each model.
std::vector<ModelView> ViewModels(const Learner& learner, std::size_t limit);

// The stories that are bursting inside watches, strongest first.
std::vector<TopicView> ViewWatches(const Learner& learner);

std::vector<TableView> ViewTables(const Learner& learner);

}  // namespace groundswell::engine
