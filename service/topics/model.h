#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.h"
#include "core/slice.h"
#include "core/topic_source.h"
#include "text/vocabulary.h"

namespace groundswell::topics {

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

  void Clear() {
    assignments.clear();
    lineage.clear();
  }
};

// Learns topics from slices, one pass, in bounded memory.
//
// The same calls give the same results, with or without a Save and Restore between any two, and
// const calls change nothing. A slice costs in proportion to its posts. Not thread-safe, but two
// models may learn from one slice at once.
class Model : public TopicSource {
 public:
  virtual void Learn(const Slice& slice, Outcome& outcome) = 0;

  // Drops all that it knows of these terms (ascending), which the vocabulary has just evicted:
  // their ids are about to name other words.
  virtual void ForgetTerms(std::span<const TermId> terms, Outcome& outcome) = 0;

  // A message of proto/. The store adds the format version and the checksum.
  [[nodiscard]] virtual std::string Save() const = 0;

  // Requires a new model, and the vocabulary as it was at Save. Fails with kDamaged, or with
  // kInvalidConfig naming the option that the saved state does not fit.
  virtual Status Restore(std::string_view bytes) = 0;
};

}  // namespace groundswell::topics
