#pragma once
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/burst.h"
#include "core/explanation.h"
#include "core/result.h"
#include "core/slice.h"
#include "core/topic_source.h"
#include "text/vocabulary.h"

namespace groundswell::detect {

class Scorer;

// Users name the detector among the models: `--model bursts`, `model=bursts`.
inline constexpr std::string_view kName = "bursts";

// What a detector borrows from the engine. All of it outlives the detector.
struct DetectorContext {
  const text::Vocabulary& vocabulary;  // It has counted a slice before the detector reads it.
  TopicIds& topic_ids;
  // Whether a post has been erased as of this slice. Null if none ever is.
  std::function<bool(PostSeq, PostKey, AuthorKey)> is_erased;
  std::shared_ptr<const Scorer> scorer;  // Null for the built-in one.
};

struct DetectorOptions {
  // From 128 KiB up. Memory is taken as posts arrive, so an idle watch costs next to nothing.
  std::size_t memory_bytes = 96ULL << 20;
  // It sees only the posts that one watch matches, and also alerts on their number per hour.
  // Its clock starts at its first slice. Send it an empty one at once, or the silence before its
  // first match is not part of its baseline.
  bool watch = false;
  bool candidates = false;  // Report each one that is scored, for training.
};

// What all watches share, so that they are treated alike.
struct WatchConditions {
  Time steady;         // By SteadyClock.
  double gate = 0;     // By Effort.
  double seconds = 0;  // That the slice took, by SteadyClock.
};

// A cluster of posts as the scorer saw it.
struct Candidate {
  std::vector<float> features;  // In the order of FeatureNames.
  std::vector<PostSeq> typical;
  bool told = false;
};

std::vector<std::string_view> FeatureNames();

// What one call led to. The detector appends; the caller clears.
struct Outcome {
  std::vector<TopicId> assignments;  // The story of each post, or kNoTopic.
  std::vector<Lineage> lineage;
  std::vector<Burst> bursts;
  std::vector<Candidate> candidates;
  std::size_t examined = 0;

  void Clear() {
    assignments.clear();
    lineage.clear();
    bursts.clear();
    candidates.clear();
    examined = 0;
  }
};

// Finds stories as they break, and reports each one's life in Outcome::bursts. Its Topics are the
// stories that are bursting now, strongest first.
//
// The same calls give the same results, with or without a Save and Restore between any two. A slice
// costs in proportion to its posts. Not thread-safe, but it may read a slice while models do.
class Detector : public TopicSource {
 public:
  virtual void Learn(const Slice& slice, Outcome& outcome) = 0;
  virtual void LearnMatches(const Slice& slice, const WatchConditions& conditions,
                            Outcome& outcome) = 0;

  // Each table sheds its excess by its own eviction rule.
  virtual void SetMemory(std::size_t bytes) = 0;

  // Drops all that it knows of these terms (ascending), which the vocabulary has just evicted:
  // their ids are about to name other words.
  virtual void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) = 0;

  // From 0.1 to 10, and 1 at first. Higher alerts sooner and is wrong more often. Not saved.
  virtual void SetSensitivity(double sensitivity) = 0;

  // Stops counting these posts as evidence, and retracts the stories that are left with too few
  // authors. Requires erasures in order. Most name nothing that it holds.
  virtual void Erase(std::span<const Erasure> erasures, Outcome& outcome) = 0;

  // The stories that have fired and not ended, as they stand now, strongest first.
  [[nodiscard]] virtual std::vector<Burst> Active() const = 0;

  // While any is active, a watch's detector also gets slices with no posts, so that it can end
  // them.
  [[nodiscard]] virtual bool HasActive() const = 0;
  // Appends the posts that its open alerts rest on.
  virtual void CiteWitnesses(std::vector<PostSeq>& posts) const = 0;

  // From 0 to 1. Below 1 it has seen too little to alert on all that it later will.
  [[nodiscard]] virtual double WarmUp() const = 0;

  // What became of a word or a link in the hour up to `at`.
  [[nodiscard]] virtual Explanation Explain(Clue clue, Time at) const = 0;

  // The active story that has told, since that time, what these posts are about. Or kNoTopic.
  [[nodiscard]] virtual TopicId StoryOf(std::span<const PostSeq> posts, Time since) const = 0;

  // A message of proto/. The store adds the format version and the checksum.
  [[nodiscard]] virtual std::string Save() const = 0;
  // Requires a new detector, and the vocabulary as it was at Save. Fails with kDamaged.
  virtual Status Restore(std::string_view bytes) = 0;

  // Quicker than Save. Call nothing but Save on the copy, on any thread.
  [[nodiscard]] virtual std::unique_ptr<const Detector> CopyForSaving() const = 0;
};

// Fails with kInvalidConfig if it has too little memory.
Result<std::unique_ptr<Detector>> CreateDetector(const DetectorOptions& options,
                                                 const DetectorContext& context);

}  // namespace groundswell::detect
