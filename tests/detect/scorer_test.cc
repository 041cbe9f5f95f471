#include "detect/scorer.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>

namespace groundswell::detect {
namespace {

constexpr std::string_view kTwoTrees = R"(threshold 0.5
major_weight 2
major_threshold 0.4
news 2
-1 authors 4.5 -2 . 1 .
0 questions 0.25 0.5 . -3 .
major 1
-1 authors 9.5 -4 . 0 .
)";

Scorer::Score ScoreOf(const Features& features, double sensitivity = 1) {
  return Scorer::Parse(kTwoTrees).value()->Judge(std::bit_cast<FeatureValues>(features),
                                                 sensitivity);
}

double Chance(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

TEST(Scorer, SumsItsTreesAndCreditsEachKindOfEvidence) {
  const Scorer::Score score = ScoreOf({.authors = 10, .questions = 0.5});
  EXPECT_NEAR(score.news, Chance(1 - 3), 1e-6);
  EXPECT_NEAR(score.major, score.news, 1e-6);  // Major news is news.
  EXPECT_NEAR(score.merit, 3 * score.news, 1e-6);
  EXPECT_EQ(score.grounds[static_cast<std::size_t>(Ground::kAuthors)], 2);
  EXPECT_EQ(score.grounds[static_cast<std::size_t>(Ground::kStyle)], -3);
}

TEST(Scorer, SensitivityMovesTheMeritAndNotTheConfidence) {
  const Features features{.authors = 3};
  EXPECT_GT(ScoreOf(features, 3).merit, ScoreOf(features).merit);
  EXPECT_LT(ScoreOf(features, 0.3).merit, ScoreOf(features).merit);
  EXPECT_EQ(ScoreOf(features, 3).news, ScoreOf(features).news);
}

TEST(Scorer, RefusesACutFileAndNamesAnUnknownFeature) {
  for (std::size_t size = 0; size + 1 < kTwoTrees.size(); ++size)
    EXPECT_FALSE(Scorer::Parse(kTwoTrees.substr(0, size)).ok()) << size;
  std::string text(kTwoTrees);
  text.replace(text.find("questions"), 9, "moon_phase");
  EXPECT_THAT(Scorer::Parse(text).error().message, testing::HasSubstr("moon_phase"));
}

}  // namespace
}  // namespace groundswell::detect
