#include "runtime/feed_monitor.h"

#include <gmock/gmock.h>

#include "support/invented_log.h"

namespace groundswell::runtime {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;

class FeedMonitorTest : public testing::Test {
 protected:
  void See(int records, Duration gap) {
    for (; records > 0; --records)
      monitor_.Saw(*BatchOf(Lines{R"({"text":"x"})"}, {}, {}, last_ += gap), Time::max());
  }
  ServiceState After(Duration wait, std::int64_t unread = 0) {
    ServiceState state;
    monitor_.Describe({.partitions = {{{}, {.end = {unread}, .at_end = unread == 0}}}},
                      std::nullopt, last_ + wait, state);
    return state;
  }

  Time last_ = kStart;
  FeedMonitor monitor_{kStart};
};

TEST_F(FeedMonitorTest, ABusyFeedIsStaleAfterAMinuteOfSilence) {
  See(500, 100ms);
  EXPECT_NEAR(After(0s).posts_per_second, 10, 0.1);
  EXPECT_FALSE(After(59s).stale);
  EXPECT_TRUE(After(61s).stale);
}

TEST_F(FeedMonitorTest, TheRateIsOfPostsAlone) {
  for (int i = 0; i < 500; ++i) {
    monitor_.Saw(
        *BatchOf(Lines{R"({"text":"x"})", R"({"delete":"1"})", "{"}, {}, {}, last_ += 100ms),
        Time::max());
  }
  EXPECT_NEAR(After(0s).posts_per_second, 10, 0.1);
}

TEST_F(FeedMonitorTest, AThinFeedIsStaleAfterTwentyOfItsGaps) {
  See(50, 1min);
  EXPECT_FALSE(After(19min).stale);
  EXPECT_TRUE(After(21min).stale);
}

TEST_F(FeedMonitorTest, ABacklogIsStaleUntilItIsRead) {
  See(50, 1min);
  const ServiceState state = After(2min, 700);
  EXPECT_TRUE(state.stale);
  EXPECT_EQ(state.lag, 2min);
  EXPECT_EQ(state.lag_records, 700);
}

}  // namespace
}  // namespace groundswell::runtime
