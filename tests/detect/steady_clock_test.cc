#include "detect/steady_clock.h"

#include <gtest/gtest.h>

namespace groundswell::detect {
namespace {

using namespace std::chrono_literals;

constexpr Time kStart = FromMillis(1'709'510'400'000);

TEST(SteadyClock, FollowsAClockThatTicks) {
  SteadyClock clock;
  for (Time now = kStart; now < kStart + 1h; now += 1s)
    EXPECT_LE(std::chrono::abs(clock.Advance(now, 10) - now), 2s);
}

TEST(SteadyClock, SpreadsWholeMinutesOverTheirPosts) {
  SteadyClock clock;
  Time before;
  for (int slice = 0; slice < 600; ++slice) {
    const Time steady = clock.Advance(kStart + 1min * (slice / 10), 100);
    if (slice >= 50) {
      EXPECT_NEAR(ToSeconds(steady - before), 6, 3) << slice;
    }
    before = steady;
  }
}

TEST(SteadyClock, KeepsMovingWhileAFastClocksLeapIsCaughtUpWith) {
  SteadyClock clock;
  Time before;
  for (int second = 0; second < 1200; ++second) {
    const Time now = kStart + 1s * (second >= 600 ? std::max(second, 840) : second);
    const Time steady = clock.Advance(now, 10);
    if (second > 600 && second < 800) {
      EXPECT_GT(steady - before, 500ms) << second;
    }
    EXPECT_GE(steady, before);
    before = steady;
  }
}

}  // namespace
}  // namespace groundswell::detect
