#include "engine/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "detect/watch_set.h"
#include "engine/catalogue.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMiB = 1 << 20;
constexpr std::size_t kFixedMiB = 128;
constexpr std::size_t kLeastBudget = 256 * kMiB;

Status CheckModels(const std::vector<std::string>& names) {
  std::vector<std::string_view> known;
  for (const ModelInfo& model : AllModels()) known.push_back(model.name);
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (FindModel(name) == nullptr) {
      return Error{Code::kInvalidConfig,
                   fmt::format("model: there is none named '{}'; choose from {}", name,
                               fmt::join(known, ", "))};
    }
    if (!seen.insert(name).second) {
      return Error{Code::kInvalidConfig, fmt::format("model: {} is named twice", name)};
    }
  }
  if (names.empty()) return Error{Code::kInvalidConfig, "model: name at least one"};
  return {};
}

}  // namespace

Result<Caps> CheckOptions(const EngineOptions& options) {
  RETURN_IF_ERROR(CheckModels(options.models));
  if (options.topics == 0) return Error{Code::kInvalidConfig, "topics must be at least 1"};
  if (options.slice < 10ms || options.slice > 1h) {
    return Error{Code::kInvalidConfig, "slice must be from 10ms to 1h"};
  }
  if (options.allowed_delay > 1h) {
    return Error{Code::kInvalidConfig, "allowed_delay must be at most 1h"};
  }
  if (options.memory_budget < kLeastBudget) {
    return Error{Code::kInvalidConfig, "memory_budget must be at least 256MiB"};
  }
  // The shares below are of a GiB. Less is worth less than in proportion, since the libraries and
  // the batches under way take the same whatever the budget.
  const std::size_t budget =
      std::min(options.memory_budget,
               (options.memory_budget / kMiB - kFixedMiB) * 1024 / (1024 - kFixedMiB) * kMiB);
  // Models take under a third, since a checkpoint copies them while it is being written.
  return Caps{.vocabulary = budget / 4096,
              .model_bytes = budget / 32 * 9 / std::max<std::size_t>(options.models.size(), 3),
              .recent_ids = std::min<std::size_t>(budget / 512, 2 * kMiB),
              .searched_posts = budget / 8192,
              .text_bytes = std::max(budget / 24, 12 * kMiB),
              .erasures = budget / 2048,
              .watches = budget / 8 / detect::WatchSet::kLeastBytesEach,
              .watch_bytes = budget / 8,
              .open_records = budget / 4096};
}

Result<text::Vocabulary> MakeVocabulary(const EngineOptions& options, const Caps& caps) {
  if (options.stemming == "none") return text::Vocabulary(caps.vocabulary);
  ASSIGN_OR_RETURN(auto stemmer, text::Stemmer::Create(options.stemming));
  return text::Vocabulary(caps.vocabulary, std::move(stemmer));
}

std::map<std::string, std::string> StateSettings(const EngineOptions& options) {
  const std::set<std::string> models(options.models.begin(), options.models.end());
  return {{"slice", FormatDuration(options.slice)},
          {"allowed_delay", FormatDuration(options.allowed_delay)},
          {"memory_budget", fmt::format("{}MiB", options.memory_budget / kMiB)},
          {"topics", std::to_string(options.topics)},
          {"stemming", options.stemming},
          {"model", fmt::format("{}", fmt::join(models, ", "))}};
}

}  // namespace groundswell::engine
