#pragma once
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/result.h"
#include "core/time.h"

namespace groundswell::text {
class Vocabulary;
}

namespace groundswell::engine {

// Calls `task(i)` for each i below `count`, in any order or at once, and returns when all are done.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

struct EngineOptions {
  std::vector<std::string> models = {"btm", "stories", "bursts"};
  std::size_t topics = 100;
  std::string stemming = "none";  // Or a language.
  Duration slice{1000};
  Duration allowed_delay{5000};
  std::size_t memory_budget = 1ULL << 30;
  bool history = true;       // Report frames and lineage, and keep posts for search.
  std::string scorer;        // The text of a scorer from bench/train. Empty for the built-in one.
  bool candidates = false;   // Report each that the detector scores.
  bool assignments = false;  // Report each post's topic in the first model.
  ParallelFor parallel_for;  // Without it, the models learn one after another.
  // If it is set, it must call `learn`, which learns from one slice. The engine has no clock, so
  // this is how a slice is timed.
  std::function<void(const std::function<void()>& learn)> around_slice;
};

// What the memory budget allows of each thing that grows.
struct Caps {
  std::size_t vocabulary;
  std::size_t model_bytes;
  std::size_t recent_ids;
  std::size_t searched_posts;
  std::size_t text_bytes;  // Of recent posts.
  std::size_t erasures;    // Deletes, and as many takedowns.
  std::size_t watches;
  std::size_t watch_bytes;   // For all of them.
  std::size_t open_records;  // Beyond this, slices are sealed early.
};

// Fails with kInvalidConfig, naming the setting that is out of range.
Result<Caps> CheckOptions(const EngineOptions& options);

// An empty one. Fails with kInvalidConfig if there is no stemmer for the language.
Result<text::Vocabulary> MakeVocabulary(const EngineOptions& options, const Caps& caps);

// The settings that stored state depends on, by name, as users write them.
std::map<std::string, std::string> StateSettings(const EngineOptions& options);

}  // namespace groundswell::engine
