#include <gmock/gmock.h>

#include "core/topic_source.h"
#include "support/engine_run.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;
using testing::ElementsAre;

TEST(Journal, SealsForLackOfRoomComeBackFromIt) {
  const EngineOptions options{.models = {"bursts"}, .memory_budget = 256 << 20};
  Lines lines;
  for (int i = 0; i < 500; ++i)
    lines.push_back(PostLine(std::to_string(i), kStart, std::string(100'000, '.')));

  EngineRun first({}, options);
  for (auto at = lines.begin(); at != lines.end(); at += 50) first.Add({at, at + 50});
  ASSERT_GT(first.counts().late, 0U);
  for (const TableView& table : first->TakeSnapshot().tables)
    EXPECT_LE(table.size, table.cap) << table.name;

  const auto again = Engine::Create(options).value();
  Changes changes =
      again->Apply(Resume{first.journal, {.frontier = first->TakeProgress().frontier}});
  for (int at = 0; at < 500; ++at)
    changes.Append(again->Apply(Records{BatchOf({&lines[at], 1}, {}, {at})}));
  EXPECT_EQ(again->TakeProgress().counts.late, first.counts().late);
  EXPECT_EQ(again->TakeProgress().pending, first->TakeProgress().pending);
}

TEST(Journal, ALogThatIsMadeAnewIsReadFromItsStartAfterARestart) {
  InventedLog log;
  log.Chatter(4000);
  EngineRun run;
  run.Add(log.Take());
  const Checkpoint checkpoint = run->Freeze().Serialise();
  run.journal.clear();

  log.Story(explosion);
  const Records anew{BatchOf(log.Take())};
  run.Apply(Seek{.next = {0}});
  run.Apply(anew);
  run.Apply(Watermark{{}, anew.batch->end.next, {run->TakeProgress().latest_open.value + 1}});
  ASSERT_FALSE(run.events.empty());

  const auto again = Engine::Create({}, &checkpoint).value();
  Changes changes = again->Apply(Resume{run.journal});
  EXPECT_EQ(again->TakeProgress().partitions.at(0).position.next, Offset{0});
  changes.Append(again->Apply(anew));
  EXPECT_TRUE(changes.events == run.events);
  EXPECT_TRUE(again->TakeProgress().counts == run.counts());
}

TEST(Journal, ALeapInTopicIdsIsMadeAgainAfterACrash) {
  InventedLog log;
  log.Chatter(300);
  const Lines lines = log.Take();
  const auto run = [&lines](const Resume& resume) {
    const auto engine = Engine::Create({}).value();
    Changes changes = engine->Apply(resume);
    for (const Input& input : std::vector<Input>{Seek(), Records{BatchOf(lines)}, EndOfLog()})
      changes.Append(engine->Apply(input));
    return changes;
  };
  const std::vector<std::uint64_t> far_ahead(TopicIds::kLanes, 1'000'000);
  const Changes restored = run({.committed = {.topic_ids_issued = far_ahead}});
  ASSERT_GT(restored.lineage.at(0).change.topic.value, 1'000'000U);
  const Changes again =
      run({restored.journal,
           {.frontier = restored.frontier, .topic_ids_issued = restored.topic_ids_issued}});
  EXPECT_EQ(again.lineage, restored.lineage);
}

TEST(Journal, AnEditIsOneEntryWithNoOtherRuleInIt) {
  EngineRun run({.watches = {{.id = "port", .filter = {.any = {"harbour"}}}}});
  const UpsertMute edit{{.id = "m", .term = "art"}};
  EXPECT_THAT(run->Apply(edit).journal, ElementsAre(ScheduledEdit{kBeforeAllSlices, edit}));
}

TEST(Journal, AnEditCannotChangeWhatAnEarlierRunCommitted) {
  const auto engine = Engine::Create({}).value();
  EXPECT_TRUE(engine->Apply(Resume{.committed = {.frontier = {77}}}).journal.empty());
  EXPECT_THAT(engine->Apply(DeleteMute{"m"}).journal,
              ElementsAre(ScheduledEdit{{77}, DeleteMute{"m"}}));
}

TEST(Journal, WholeRulesAreTakenInOrderOfTheirSlices) {
  const auto engine = Engine::Create({}).value();
  const Resume resume{{ScheduledEdit{{5}, ReplaceRules{{.sensitivity = 3}}},
                       ScheduledEdit{kBeforeAllSlices, ReplaceRules{{.sensitivity = 2}}},
                       ScheduledEdit{{9}, UpsertMute{{.id = "m", .term = "art"}}}}};
  EXPECT_TRUE(engine->Apply(resume).events.empty());
  EXPECT_EQ(engine->rules().Copy(), (Rules{.sensitivity = 3, .mutes = {{"m", "art"}}}));
}

}  // namespace
}  // namespace groundswell::engine
