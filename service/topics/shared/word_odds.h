#pragma once
#include "topics/shared/post_fit.h"

namespace groundswell::topics {

// Words this far apart in a long post still form a biterm. The bound keeps its cost linear.
inline constexpr std::size_t kBitermWindow = 15;

// How likely each word of one post is in each of its near topics, and what the probabilistic
// models make of that. Call Read first.
class WordOdds {
 public:
  // The posts of a topic are smoothed towards all words alike, and towards the feed:
  //
  //   phi[k][w] = (n[k][w] + beta + lambda * posts[k] * share[w]) / ((1 + lambda) * n[k] + beta *
  //   V)
  //
  // If the post has been counted before, `own[k]` of it is left out of topic k.
  void Read(const WordTopicTable& table, const PostFit& fit, const PerTopic& own = {});

  // The post's own prior over its near topics, to stand in for their shares of the whole feed:
  //
  //   theta[k] ~ (sum over words of P(k | w)) ^ 4 * cosine[k] ^ cosine_power
  //
  // A sum of votes, unlike a product of probabilities, lets no one word rule a topic out, and does
  // not favour the topic that has seen the most words.
  [[nodiscard]] PerTopic Prior(const PostFit& fit, int cosine_power = 4);

  // Sets the credits and weights from P(k | biterm i, j) ~ theta[k] * phi[k][i] * phi[k][j].
  // `rest` is as SharePairs takes it.
  void ShareBiterms(PostFit& fit, const PerTopic& theta, const PerTerm* rest = nullptr) const;

  [[nodiscard]] const PerTopicAndTerm& counts() const { return counts_; }  // n.
  [[nodiscard]] const PerTopicAndTerm& phi() const { return phi_; }

 private:
  PerTopicAndTerm counts_{};
  PerTopicAndTerm phi_{};
  PerTopicAndTerm scratch_{};
  PerTerm known_{};  // 1 for a word that a near topic has seen. The others have no vote.
};

}  // namespace groundswell::topics
