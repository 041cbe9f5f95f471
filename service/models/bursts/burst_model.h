#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/model.h"

namespace groundswell::models {

struct BurstOptions {
  // From 128 KiB up. Memory is taken as posts arrive, so an idle watch costs next to nothing.
  std::size_t memory_bytes = 96ULL << 20;
  // The model sees only the posts that one watch matches, and also alerts on their number per hour.
  // Its clock starts at its first slice. Send it an empty one at once, or the silence before its
  // first match is not part of its baseline.
  bool watch = false;
};

// Why a term did or did not alert at one time.
struct Explanation {
  Time from;  // The span that the counts cover.
  Time to;
  std::uint32_t posts = 0;
  std::uint32_t authors = 0;  // Distinct, with near-copies left out.
  double baseline_share = 0;  // Of posts that usually hold the term.
  double expected_authors = 0;
  double score = 0;
  double threshold = 0;
  std::string_view rule;     // A constant in snake_case, such as "fired" or "too_few_authors".
  std::string reason;        // The same in a sentence.
  TopicId topic = kNoTopic;  // The story that it fired or was counted towards.
};

// Finds stories as they break, and reports each one's life in Outcome::bursts. Its Topics are the
// stories that are bursting now, strongest first.
class BurstModel : public Model {
 public:
  // From 0.1 to 10, and 1 at first. Higher alerts sooner and is wrong more often. Not saved.
  virtual void SetSensitivity(double sensitivity) = 0;

  // Stops counting these posts as evidence, and retracts the stories that are left with too few
  // authors. Most erasures name nothing that it holds.
  virtual void Erase(std::span<const Erasure> erasures, Outcome& outcome) = 0;

  // The stories that have fired and not ended, as they stand now, strongest first.
  [[nodiscard]] virtual std::vector<Burst> Active() const = 0;

  // While any is active, a watch's model also gets slices with no posts, so that it can end them.
  [[nodiscard]] virtual bool HasActive() const = 0;

  // From 0 to 1. Below 1 it has seen too little to alert on all that it later will.
  [[nodiscard]] virtual double WarmUp() const = 0;

  // Nothing if `at` is further back than it remembers. With no `term`, the word is not in the
  // vocabulary.
  [[nodiscard]] virtual std::optional<Explanation> Explain(std::optional<TermId> term,
                                                           Time at) const = 0;

  // Quicker than Save. Call nothing but Save on the copy, on any thread.
  [[nodiscard]] virtual std::unique_ptr<const BurstModel> CopyForSaving() const = 0;
};

Result<std::unique_ptr<BurstModel>> CreateBurstModel(const BurstOptions& options,
                                                     const ModelContext& context);

}  // namespace groundswell::models
