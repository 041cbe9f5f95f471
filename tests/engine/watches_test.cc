#include <gmock/gmock.h>

#include "support/engine_run.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum AlertState;

TEST(Watches, ABrandRisingDuringACupFinalAlertsAgainstItsOwnBaseline) {
  EngineRun run({.watches = {{.id = "brand", .filter = {.any = {"acme"}}, .receivers = {"desk"}}}},
                {.models = {"bursts"}});
  InventedLog log(1, 5s);
  for (int half_hour = 0; half_hour < 48; ++half_hour) {
    log.Add("acme", 6);
    log.Chatter(359);
  }
  run.AddAndSeal(log.Take());
  EXPECT_THAT(run.events, IsEmpty());
  run.Restart();
  for (int two_minutes = 0; two_minutes < 30; ++two_minutes) {
    log.Add("acme", 6);
    log.Story({"final", "cup", "goal", "stadium", "penalty"}, 23, 0);
  }
  run.AddAndSeal(log.Take());
  const auto alerts = run.In(kFiring, "brand");
  ASSERT_EQ(alerts.size(), 1U);
  EXPECT_THAT(alerts[0].label, HasSubstr("acme"));
  EXPECT_THAT(alerts[0].receivers, ElementsAre("desk"));
  EXPECT_NE(alerts[0].id, run.In(kFiring).at(0).id);

  log.Chatter(6000);
  run.AddAndSeal(log.Take());
  EXPECT_EQ(run.In(kResolved, "brand").size(), 1U) << "it ends although no post matches";
}

TEST(Watches, OneThatHasNeverMatchedAlertsOnItsFirstBurst) {
  EngineRun run({.watches = {{.id = "rare", .filter = {.any = {"blackout"}}}}},
                {.models = {"bursts"}});
  InventedLog log(1, 2s);
  log.Chatter(4000);
  run.AddAndSeal(log.Take());
  run.Restart();
  log.Story(blackout);
  run.AddAndSeal(log.Take());
  EXPECT_EQ(run.In(kFiring, "rare").size(), 1U);
}

TEST(Watches, ABurstInASmallLanguageAlertsItsWatch) {
  EngineRun run({.watches = {{.id = "welsh", .filter = {.languages = {"cy"}}}}},
                {.models = {"bursts"}});
  InventedLog log;
  for (int i = 0; i < 300; ++i) {
    log.Add("", 7, "cy");
    log.Chatter(199);
  }
  log.Story({"llifogydd", "afon", "pont", "glaw", "pentref"}, 15, 199, "cy");
  run.AddAndSeal(log.Take());
  ASSERT_EQ(run.In(kFiring, "welsh").size(), 1U);
  EXPECT_THAT(run.In(kFiring, "welsh")[0].terms, Contains("llifogydd"));
  EXPECT_EQ(run->TakeSnapshot().watched.at(0).burst->watch, "welsh");

  run.Apply(DeleteWatch{"welsh"});
  log.Chatter(1);
  run.AddAndSeal(log.Take());
  EXPECT_EQ(run.In(kResolved, "welsh").size(), 1U) << "deleting a watch ends its alerts";
}

}  // namespace
}  // namespace groundswell::engine
