#include <gmock/gmock.h>

#include "app/feed_monitor.h"
#include "app/timeouts.h"
#include "app/workers.h"
#include "support/engine_run.h"

namespace groundswell::app {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;
using testing::IsEmpty;

TEST(Timeouts, AQuietPartitionLetsGoAfterTheDelayAndNoFurtherThanNeeded) {
  engine::Sequencer sequencer({});
  for (const int id : {0, 1, 2}) sequencer.Add(Release{.partition = {id}});
  Timeouts timeouts(5s);
  const feed::SteadyTime start;
  timeouts.Saw(sequencer.Add(BatchOf(
                   Lines{PostLine("a", kStart, "x"), PostLine("b", kStart + 30min, "x")}, {0})),
               start);
  timeouts.Saw(sequencer.Add(BatchOf(
                   Lines{PostLine("c", kStart, "x"), PostLine("d", kStart + 1min, "x")}, {1})),
               start);
  const feed::FeedState feed{.partitions = {{{0}, {.next = {2}, .at_end = true}},
                                            {{1}, {.next = {2}}},
                                            {{2}, {.at_end = true}}}};
  EXPECT_THAT(timeouts.Due(sequencer, feed, start + 4s), IsEmpty());
  EXPECT_THAT(timeouts.Due(sequencer, feed, start + 5s),
              testing::ElementsAre(Release{{2}, {0}, sequencer.Partitions().at({1}).open_from}));
}

TEST(Timeouts, ALonePostIsSealedAfterTheDelay) {
  engine::Sequencer sequencer({});
  sequencer.Add(Release{});
  Timeouts timeouts(5s);
  const feed::SteadyTime start;
  timeouts.Saw(sequencer.Add(BatchOf(Lines{PostLine("a", kStart, "x")})), start);
  const feed::FeedState feed{.partitions = {{{0}, {.next = {1}, .at_end = true}}}};
  sequencer.Add(timeouts.Due(sequencer, feed, start + 5s).at(0));
  EXPECT_EQ(sequencer.Seal().value().arrivals.at(0).time, kStart);
}

class FeedMonitorTest : public testing::Test {
 protected:
  void See(int records, Duration gap) {
    for (; records > 0; --records)
      monitor_.Saw(*BatchOf(Lines{R"({"text":"x"})"}, {}, {}, last_ += gap));
  }
  ServiceState After(Duration wait, std::int64_t unread = 0) {
    ServiceState state;
    monitor_.Describe({.partitions = {{{}, {.end = {unread}, .at_end = unread == 0}}}},
                      last_ + wait, state);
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
        *BatchOf(Lines{R"({"text":"x"})", R"({"delete":"1"})", "{"}, {}, {}, last_ += 100ms));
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

TEST(Workers, BatchesComeBackInOrder) {
  Workers workers(4);
  std::int64_t submitted = 0;
  for (std::int64_t taken = 0; taken < 2000; ++taken) {
    for (; !workers.full(); ++submitted)
      workers.Submit([submitted] { return RecordBatch{.end = {{submitted}}}; });
    ASSERT_EQ(workers.Take()->end.next.value, taken);
  }
}

TEST(Workers, ModelsInParallelGiveTheSameResult) {
  InventedLog log(1, 1ms);
  log.Chatter(10'000);
  log.Story(explosion);
  Workers workers(3);
  EngineRun parallel({}, {.parallel_for = workers.ParallelFor()});
  EngineRun serial;
  parallel.AddAndSeal(log.lines);
  serial.AddAndSeal(log.lines);
  EXPECT_FALSE(serial.events.empty());
  EXPECT_TRUE(parallel.events == serial.events);
  EXPECT_TRUE(parallel->TakeSnapshot().models == serial->TakeSnapshot().models);
}

}  // namespace
}  // namespace groundswell::app
