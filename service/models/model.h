#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/burst.h"
#include "core/result.h"
#include "core/slice.h"
#include "core/topic.h"
#include "text/vocabulary.h"

namespace groundswell::models {

// Hands out one model's topic ids. Each model has its own lane in the one namespace, so its ids
// do not depend on which others run beside it. The engine owns and saves the count.
struct TopicIds {
  static constexpr std::uint64_t kLanes = 16;

  std::uint64_t lane = 0;
  std::uint64_t issued = 0;

  TopicId Next() { return {++issued * kLanes + lane}; }
};

// What a model borrows from the engine. Both outlive it.
struct ModelContext {
  const text::Vocabulary& vocabulary;  // It has counted a slice before any model learns from it.
  TopicIds& topic_ids;
};

struct ModelOptions {
  std::size_t topics = 100;                // For the models that need a count.
  std::size_t memory_bytes = 96ULL << 20;  // Every cap is a count derived from this.
};

// What one slice led to. Models append; the caller clears.
struct Outcome {
  std::vector<TopicId> assignments;  // One for each post, or kNoTopic.
  std::vector<Lineage> lineage;      // Only of topics that Topics() can list or has listed.
  std::vector<Burst> bursts;         // Only from the model that raises alerts.

  void Clear() {
    assignments.clear();
    lineage.clear();
    bursts.clear();
  }
};

// How full one bounded table is. The name is a constant: it becomes a metric label.
struct Gauge {
  std::string_view name;
  std::size_t size = 0;
  std::size_t cap = 0;
};

// Learns topics from slices, one pass, in bounded memory.
//
// The same calls give the same results, with or without a Save and Restore between any two, and
// const calls change nothing. A slice costs in proportion to its posts. Not thread-safe, but two
// models may learn from one slice at once.
class Model {
 public:
  // A post's text can be shown for this many posts after it, and then for as long as it is cited.
  static constexpr std::uint64_t kRecentPosts = 49'152;

  virtual ~Model() = default;

  virtual void Learn(const Slice& slice, Outcome& outcome) = 0;

  // Drops all that it knows of these terms (ascending), which the vocabulary has just evicted:
  // their ids are about to name other words.
  virtual void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) = 0;

  // Up to `limit` current topics, the ones to show first at the front. Called about once a second.
  [[nodiscard]] virtual std::vector<Topic> Topics(std::size_t limit) const = 0;

  // The current topics of a text with these distinct terms, heaviest first, without learning from
  // it. Weights add up to 1 or less; none if no topic fits.
  [[nodiscard]] virtual std::vector<TopicWeight> Infer(std::span<const TermId> terms) const = 0;

  // Appends every post that it may yet give as an example. Called every 16,384 posts.
  virtual void CitePosts(std::vector<PostSeq>& posts) const = 0;

  [[nodiscard]] virtual std::vector<Gauge> Gauges() const = 0;

  // A message of proto/. The store adds the format version and the checksum.
  [[nodiscard]] virtual std::string Save() const = 0;

  // Requires a new model, and the vocabulary as it was at Save. Fails with kDamaged, or with
  // kInvalidConfig naming the option that the saved state does not fit.
  virtual Status Restore(std::string_view bytes) = 0;
};

}  // namespace groundswell::models
