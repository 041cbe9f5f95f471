#include "runtime/timeouts.h"

#include <gmock/gmock.h>

#include "support/engine_run.h"

namespace groundswell::runtime {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;
using testing::IsEmpty;

class TimeoutsTest : public testing::Test {
 protected:
  void Add(const Lines& lines, PartitionId partition) {
    run_.Apply(engine::Records{BatchOf(lines, partition)});
    timeouts_.Saw(run_->TakeProgress().latest_joined, {});
  }
  std::vector<Watermark> Due(const feed::FeedState& feed, Duration after) {
    return timeouts_.Due(run_->TakeProgress(), feed, feed::SteadyTime() + after);
  }

  EngineRun run_{{}, {.models = {"bursts"}}};
  Timeouts timeouts_{5s};
};

TEST_F(TimeoutsTest, AQuietPartitionLetsGoAfterTheDelayAndNoFurtherThanNeeded) {
  for (const int id : {1, 2}) run_.Apply(Seek{.partition = {id}});
  Add({PostLine("a", kStart, "x"), PostLine("b", kStart + 30min, "x")}, {0});
  Add({PostLine("c", kStart, "x"), PostLine("d", kStart + 1min, "x")}, {1});
  const feed::FeedState feed{.partitions = {{{0}, {.next = {2}, .at_end = true}},
                                            {{1}, {.next = {2}}},
                                            {{2}, {.at_end = true}}}};
  EXPECT_THAT(Due(feed, 4s), IsEmpty());
  EXPECT_THAT(Due(feed, 5s),
              testing::ElementsAre(Watermark{{2}, {0}, run_->TakeProgress().Find({1})->open_from}));
}

TEST_F(TimeoutsTest, ALonePostIsSealedAfterTheDelay) {
  Add({PostLine("a", kStart, "x")}, {0});
  run_.Apply(Due({.partitions = {{{0}, {.next = {1}, .at_end = true}}}}, 5s).at(0));
  EXPECT_EQ(run_->TakeProgress().time, kStart);
}

}  // namespace
}  // namespace groundswell::runtime
