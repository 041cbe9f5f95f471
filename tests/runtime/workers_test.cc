#include "runtime/workers.h"

#include <gmock/gmock.h>

#include "support/engine_run.h"

namespace groundswell::runtime {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;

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
}  // namespace groundswell::runtime
