// The vector kernels against their formulas, on every instruction set that this CPU can run.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "topics/shared/fit_kernels.h"
#include "topics/shared/row_kernels.h"

namespace groundswell::topics {
namespace {

constexpr std::size_t kTermCounts[] = {1, 2, 7, 16, 17, 50, kMaxTerms};
constexpr Slot kSlots = 60;

class Kernels : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  float Random() { return static_cast<float>(1 + random_() % 1000) / 1000; }

  PerTopicAndTerm RandomMatrix() {
    PerTopicAndTerm matrix;
    for (PerTerm& row : matrix) std::ranges::generate(row, [this] { return Random(); });
    return matrix;
  }

  // Slots are in turn closed, candidates and seated.
  std::vector<Tally> RandomTallies() {
    std::vector<Tally> tallies(kSlots);
    for (Slot slot = kFirstSlot; slot < kSlots; ++slot) {
      if (slot % 3 != 0) tallies[slot].scale = slot % 3 == 1 ? -Random() : Random();
    }
    return tallies;
  }

  Row RandomRow() {
    Row row;
    const std::size_t first = random_() % 20;
    for (std::size_t cell = 0; cell < kRowCells; ++cell) {
      if (random_() % 4 == 0) continue;
      row.slots[cell] = static_cast<Slot>(kFirstSlot + first + cell);
      row.counts[cell] = Random();
    }
    return row;
  }

  std::mt19937 random_{1};
};

float CountOf(const Row& row, Slot slot) {
  const auto* const cell = std::ranges::find(row.slots, slot);
  return cell == row.slots.end() ? 0 : row.counts[cell - row.slots.begin()];
}

TEST_P(Kernels, MatchAndReadRows) {
  std::vector<Tally> tallies = RandomTallies();
  const PerTerm weights = RandomMatrix()[0];
  for (const std::size_t terms : kTermCounts) {
    std::vector<Row> storage(terms);
    std::vector<const Row*> rows(terms);
    for (std::size_t i = 0; i < terms; ++i) rows[i] = &(storage[i] = RandomRow());
    std::vector<std::pair<float, Slot>> scores;
    for (Slot slot = kFirstSlot; slot < kSlots; ++slot) {
      PerTerm counts{};
      ReadRows(rows, slot, 2, counts);
      float sum = 0;
      for (std::size_t i = 0; i < terms; ++i) {
        ASSERT_EQ(counts[i], 2 * CountOf(storage[i], slot));
        sum += weights[i] * CountOf(storage[i], slot);
      }
      scores.emplace_back(sum * tallies[slot].scale, slot);
    }
    std::ranges::sort(scores, std::greater());

    const Shortlist found = MatchRows(rows, weights, tallies.data(), {.topics = 2});
    ASSERT_EQ(found.size, 2U);
    for (std::size_t k = 0; k < found.size; ++k) {
      EXPECT_EQ(found.topics[k].slot, scores[k].second);
      EXPECT_NEAR(found.topics[k].cosine, scores[k].first, 1e-3);
    }
    EXPECT_EQ(found.candidate.slot, scores.back().second);
    EXPECT_EQ(MatchRows(rows, weights, tallies.data(), {.least_ratio = 1}).size, 1U);
    EXPECT_TRUE(std::ranges::all_of(tallies, [](const Tally& tally) { return tally.sum == 0; }));
  }
}

TEST_P(Kernels, ATopicGetsItsOwnCellThenAClosedTopicsThenTheSmallest) {
  std::vector<Tally> tallies(kSlots, {.scale = 1});
  Row row;
  std::iota(row.slots.begin(), row.slots.end(), kFirstSlot);
  row.counts.fill(5);
  row.counts[3] = -9;
  row.counts[11] = 1;
  const auto place = [&](Slot slot) {
    const Row* const only = &row;
    std::uint8_t cell = 0;
    PerTerm count;
    PlaceInRows({&only, 1}, slot, tallies.data(), &cell, count);
    EXPECT_EQ(count[0], CountOf(row, slot));
    return cell;
  };
  EXPECT_EQ(place(kSlots - 1), 11);
  tallies[row.slots[14]].scale = 0;
  EXPECT_EQ(place(kSlots - 1), 14);
  EXPECT_EQ(place(row.slots[9]), 9);
}

TEST_P(Kernels, SweepRowKeepsTheLargeCountsOfOpenTopics) {
  const std::vector<Tally> tallies = RandomTallies();
  for (int round = 0; round < 100; ++round) {
    Row row = RandomRow();
    row.counts[0] = -row.counts[0];
    const float least = Random() / 2;
    Row expected;
    for (std::size_t cell = 0; cell < kRowCells; ++cell) {
      if (tallies[row.slots[cell]].scale == 0 || std::abs(row.counts[cell]) / 2 < least) continue;
      expected.counts[cell] = row.counts[cell] / 2;
      expected.slots[cell] = row.slots[cell];
    }
    EXPECT_EQ(SweepRow(row, tallies.data(), 0.5F, least), expected.slots != Row().slots);
    EXPECT_EQ(row.counts, expected.counts);
    EXPECT_EQ(row.slots, expected.slots);
  }
}

TEST_P(Kernels, WeighTerms) {
  PerTerm share{{10, 0, 1000}};
  PerTerm idf{};
  WeighTerms(3, 2000, share.data(), idf.data());
  EXPECT_FLOAT_EQ(share[0], 0.005F);
  EXPECT_NEAR(idf[0], std::log(200), 1e-5);
  EXPECT_NEAR(idf[1], std::log(2000), 1e-5);
  EXPECT_NEAR(idf[2], std::log(2), 1e-5);
}

TEST_P(Kernels, Smooth) {
  PerTopicAndTerm counts{};
  counts[0] = {{3, 0.5F}};
  const Smoothing smoothing{.own = 1, .flat = 0.1F, .per_share = 10, .scale = 0.5F};
  PerTopicAndTerm phi{};
  PerTerm known{};
  Smooth({1, 2}, &smoothing, counts, {{0.2F, 0.01F}}, phi, known);
  EXPECT_FLOAT_EQ(phi[0][0], (2 + 0.1F + 2) * 0.5F);
  EXPECT_FLOAT_EQ(phi[0][1], (0 + 0.1F + 0.1F) * 0.5F);
  EXPECT_EQ(known[0], 1);
  EXPECT_EQ(known[1], 0);
}

TEST_P(Kernels, ShareWords) {
  const PerTopic prior{0.7F, 0.3F};
  const PerTopicAndTerm words = RandomMatrix();
  const PerTerm amounts = RandomMatrix()[0];
  for (const std::size_t terms : kTermCounts) {
    PerTopicAndTerm shares{};
    const PerTopic sums = ShareWords({2, terms}, prior, words, amounts, shares);
    float sum = 0;
    for (std::size_t j = 0; j < terms; ++j) {
      const float part = prior[1] * words[1][j];
      ASSERT_NEAR(shares[1][j], amounts[j] * part / (part + prior[0] * words[0][j]), 1e-5);
      sum += shares[1][j];
    }
    EXPECT_NEAR(sums[1], sum, 1e-3);
  }
}

TEST_P(Kernels, SharePairs) {
  constexpr std::size_t kWindow = 5;
  const PerTopic prior{0.7F, 0.3F};
  const PerTopicAndTerm left = RandomMatrix();
  const PerTopicAndTerm right = RandomMatrix();
  std::vector<PerTerm> rest(kMaxTerms);
  for (PerTerm& row : rest) row = RandomMatrix()[0];
  for (const std::size_t terms : kTermCounts) {
    PerTopicAndTerm shares{};
    const PerTopic means = SharePairs({2, terms}, kWindow, prior, left, right, rest.data(), shares);
    float total = 0;
    for (std::size_t j = 0; j < terms; ++j) {
      float sum = 0;
      float partners = 0;
      for (std::size_t i = j - std::min(j, kWindow); i < std::min(terms, j + kWindow + 1); ++i) {
        if (i == j && terms > 1) continue;
        const float part = prior[1] * left[1][i] * right[1][j];
        sum += part / (part + prior[0] * left[0][i] * right[0][j] + rest[i][j]);
        ++partners;
      }
      ASSERT_NEAR(shares[1][j], sum / partners, 1e-5) << j << " of " << terms;
      total += shares[1][j];
    }
    EXPECT_NEAR(means[1], total / static_cast<float>(terms), 1e-5);
  }
}

INSTANTIATE_TEST_SUITE_P(All, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& info) { return hwy::TargetName(info.param); });

}  // namespace
}  // namespace groundswell::topics
