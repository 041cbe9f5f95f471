#include "eval/scores.h"

#include <gtest/gtest.h>

#include <cmath>

namespace groundswell::eval {
namespace {

AgreementScores ScoresOf(const std::vector<std::uint64_t>& labels,
                         const std::vector<std::uint64_t>& topics) {
  Agreement agreement;
  for (std::size_t i = 0; i < labels.size(); ++i) agreement.Add(labels[i], {topics[i]});
  return agreement.Scores();
}

// The worked example of Manning, Raghavan and Schütze, Introduction to Information Retrieval, 16.3.
TEST(Agreement, MatchesATextbookCase) {
  const auto scores = ScoresOf({1, 1, 1, 1, 1, 2, 1, 2, 2, 2, 2, 3, 1, 1, 3, 3, 3},
                               {1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3});
  EXPECT_NEAR(scores.nmi, 0.3646, 1e-4);
  EXPECT_NEAR(scores.ari, 0.2429, 1e-4);
  EXPECT_DOUBLE_EQ(scores.purity, 12.0 / 17);
}

// Taking the largest cell first would give 3 of 7.
TEST(Agreement, AccuracyTakesTheBestPairing) {
  EXPECT_DOUBLE_EQ(ScoresOf({1, 1, 1, 1, 1, 2, 2}, {1, 1, 1, 2, 2, 1, 1}).accuracy, 4.0 / 7);
  EXPECT_DOUBLE_EQ(ScoresOf({1, 2, 3, 3}, {1, 1, 1, 1}).accuracy, 0.5);
}

TEST(Agreement, OneClassInOneTopicIsPerfect) {
  const auto scores = ScoresOf({5, 5}, {9, 9});
  EXPECT_EQ(scores.nmi, 1);
  EXPECT_EQ(scores.ari, 1);
}

TEST(Coherence, MatchesAWorkedCase) {
  using Terms = std::vector<TermHash>;
  Coherence coherence(std::vector<Terms>{{{1}, {2}}, {{1}, {3}}});
  for (const Terms& post : {Terms{{1}, {2}}, Terms{{1}, {2}, {9}}, Terms{{1}, {3}}, Terms{{3}}})
    coherence.AddPost(post);
  const CoherenceScores scores = coherence.Scores();
  EXPECT_NEAR(scores.npmi, (std::log(4.0 / 3) / std::log(2) + std::log(2.0 / 3) / std::log(4)) / 2,
              1e-9);
  EXPECT_NEAR(scores.umass, (std::log(2.0 / 3) + std::log(1.0 / 3)) / 2, 1e-9);
  EXPECT_DOUBLE_EQ(scores.diversity, 0.75);
}

}  // namespace
}  // namespace groundswell::eval
