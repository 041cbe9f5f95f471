#include "topics/shared/plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace groundswell::topics {
namespace {

constexpr std::size_t kMostTopics = 10'000;
constexpr std::size_t kMostStories = 4096;
constexpr std::size_t kMostCandidates = 4096;
constexpr std::size_t kFewestCandidates = 64;
constexpr std::size_t kFewestWords = 2048;
// The more slots wait for a sweep, the rarer sweeps are.
constexpr std::size_t kSlotsPerTopic = 4;
constexpr std::size_t kBytesPerTopic =
    WordTopicTable::kBytesPerOpenSlot +
    kSlotsPerTopic * (WordTopicTable::kBytesPerSlot + sizeof(TopicRecord));

}  // namespace

Result<PoolOptions> PlanPool(const Method& method, const ModelOptions& options,
                             const text::Vocabulary& vocabulary) {
  if (method.counts_topics && (options.topics < 1 || options.topics > kMostTopics)) {
    return Error{Code::kInvalidConfig, fmt::format("topics is {}, but {} takes from 1 to {}",
                                                   options.topics, method.name, kMostTopics)};
  }
  const double part = 1 - method.own_memory;
  const auto bytes = static_cast<std::size_t>(static_cast<double>(options.memory_bytes) * part);
  const std::size_t affordable = std::max(bytes / 6 / kBytesPerTopic, kFewestCandidates);
  const std::size_t seats =
      method.counts_topics ? options.topics : std::min(affordable, kMostStories);
  const std::size_t candidates = std::min(affordable, kMostCandidates);
  const std::size_t fixed =
      (seats + candidates) * kBytesPerTopic + vocabulary.capacity() * sizeof(std::uint32_t);
  const std::size_t needed = fixed + kFewestWords * WordTopicTable::kBytesPerWord;
  if (bytes < needed) {
    return Error{Code::kInvalidConfig,
                 fmt::format("{} needs {:.1f} MiB of memory_budget for {} topics, but its share is "
                             "{:.1f} MiB; raise the budget, or run fewer models or topics",
                             method.name, static_cast<double>(needed) / part / 0x1p20, seats,
                             static_cast<double>(options.memory_bytes) / 0x1p20)};
  }
  return PoolOptions{.seats = seats,
                     .candidates = candidates,
                     .table = {.words = (bytes - fixed) / WordTopicTable::kBytesPerWord,
                               .slots = (seats + candidates) * kSlotsPerTopic},
                     .half_life = method.half_life,
                     .posts_to_seat = method.counts_topics ? 1U : 2U,
                     .merge_cosine = method.merge_cosine,
                     .diffuse_weight = method.diffuse_weight,
                     .own_bytes = options.memory_bytes - bytes};
}

}  // namespace groundswell::topics
