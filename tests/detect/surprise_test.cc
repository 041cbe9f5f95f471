#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "detect/surprise.h"

namespace groundswell::detect {
namespace {

TEST(Surprise, IsZeroUpToTheDrift) {
  EXPECT_EQ(Surprise({20, 100}, {100, 1000}, 2), 0);
  EXPECT_GT(Surprise({21, 100}, {100, 1000}, 2), 0);
}

TEST(Surprise, OfANewWordIsTheChanceThatAllItsUsesAreRecent) {
  EXPECT_NEAR(Surprise({4, 100}, {0, 9900}, 1), -std::log(std::pow(0.01, 4)), 1e-9);
}

TEST(Surprise, GrowsWithTheHistoryBehindTheSameBaseline) {
  EXPECT_EQ(Surprise({10, 100}, {0, 0}, 2), 0);
  EXPECT_LT(Surprise({10, 100}, {1, 1000}, 2), Surprise({10, 100}, {100, 100'000}, 2));
}

}  // namespace
}  // namespace groundswell::detect
