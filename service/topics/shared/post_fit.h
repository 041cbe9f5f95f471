#pragma once
#include <algorithm>

#include "topics/shared/fit_kernels.h"
#include "topics/shared/word_topic_table.h"

namespace groundswell::topics {

// Each term of a post, counted once.
inline constexpr PerTerm kWholePost = [] {
  PerTerm ones{};
  ones.fill(1);
  return ones;
}();

// One post on its way through a model.
struct PostFit {
  Query words;
  Shortlist near;
  PerTopic weights{};         // How much of the post each of `near.topics` explains.
  PerTopicAndTerm credits{};  // What each of them learns of each word.

  [[nodiscard]] FitShape shape() const { return {near.size, words.size}; }

  // The index of the largest weight.
  [[nodiscard]] std::size_t Best() const {
    return std::max_element(weights.begin(), weights.begin() + near.size) - weights.begin();
  }

  void GiveAllTo(std::size_t topic) {
    weights = {};
    weights[topic] = 1;
    std::fill_n(credits[topic].begin(), words.size, 1.0F);
  }
};

}  // namespace groundswell::topics
