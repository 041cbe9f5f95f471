#pragma once
#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/ids.h"

// Measures of a topic model's quality.
namespace groundswell::eval {

struct AgreementScores {
  std::size_t labels = 0;
  double nmi = 0;       // Mutual information over the arithmetic mean of the two entropies.
  double ari = 0;       // The Rand index, adjusted for chance.
  double purity = 0;    // Each topic is given its commonest label.
  double accuracy = 0;  // Each label is given to at most one topic, in the best way.
};

// Compares the topics that posts were given with their true labels.
class Agreement {
 public:
  // Posts with kNoTopic form one cluster together.
  void Add(std::uint64_t label, TopicId topic) { ++joint_[{label, topic.value}]; }
  [[nodiscard]] bool empty() const { return joint_.empty(); }
  // Requires a post.
  [[nodiscard]] AgreementScores Scores() const;

 private:
  absl::flat_hash_map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> joint_;
};

struct CoherenceScores {
  double npmi = 0;       // From -1 to 1. Higher means that a topic's terms occur together.
  double umass = 0;      // At most 0. Higher is better.
  double diversity = 0;  // The share of the topics' terms that are distinct.
};

// Counts in how many posts the terms of some topics occur, alone and in pairs.
class Coherence {
 public:
  // Each topic's terms, most telling first. One with fewer than two is left out.
  explicit Coherence(std::span<const std::vector<TermHash>> topics);

  // Requires distinct terms.
  void AddPost(std::span<const TermHash> terms);
  // Means over the pairs of a topic, and then over the topics.
  [[nodiscard]] CoherenceScores Scores() const;

 private:
  using Pair = std::pair<TermHash, TermHash>;

  std::vector<std::vector<TermHash>> topics_;
  std::uint64_t posts_ = 0;
  absl::flat_hash_map<TermHash, std::uint64_t> alone_;
  absl::flat_hash_map<Pair, std::uint64_t> together_;
  std::vector<TermHash> held_;
};

}  // namespace groundswell::eval
