#include <gmock/gmock.h>

#include "support/engine_run.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using enum AlertState;

Lines OneStory(const std::vector<std::string>& words = explosion) {
  InventedLog log;
  log.Chatter(4000);
  log.Story(words);
  log.Chatter(500);
  return log.Take();
}

TEST(Engine, AStoryRaisesOneExplainedAlert) {
  EngineRun run;
  run.AddAndSeal(OneStory());
  ASSERT_EQ(run.In(kFiring).size(), 1U);
  const AlertEvent& alert = run.events.front();
  EXPECT_EQ(alert.id, AlertId{1});
  EXPECT_THAT(alert.label, HasSubstr("explosion"));
  EXPECT_GT(alert.evidence.authors, 10 * alert.evidence.expected_authors);
  ASSERT_GE(alert.posts.size(), 3U);
  for (const Example& post : alert.posts) {
    EXPECT_THAT(post.text, HasSubstr("explosion"));
    EXPECT_LE(post.time, alert.time);
  }
}

TEST(Engine, RepeatsAndShufflingWithinTheDelayChangeNothing) {
  const Lines clean = OneStory();
  std::mt19937 random(1);
  Lines messy;
  for (std::size_t block = 0; block < clean.size(); block += 40) {
    Lines part(clean.begin() + block, clean.begin() + std::min(block + 40, clean.size()));
    for (int repeat = 0; repeat < 4; ++repeat) part.push_back(part[random() % part.size()]);
    std::ranges::shuffle(part, random);
    messy.insert(messy.end(), part.begin(), part.end());
  }
  EngineRun expected;
  expected.AddAndSeal(clean);
  EngineRun run;
  run.AddAndSeal(messy);
  EXPECT_THAT(run.events, Not(IsEmpty()));
  EXPECT_TRUE(run.events == expected.events);
  EXPECT_TRUE(run->TakeSnapshot().models == expected->TakeSnapshot().models);
  EXPECT_EQ(run.counts()[Fate::kDuplicate], messy.size() - clean.size());
}

TEST(Engine, ABackfillCannotBurst) {
  InventedLog log;
  log.Chatter(4000);
  log.now -= 2h;
  log.Story(explosion, 30, 0);
  EngineRun run;
  run.AddAndSeal(log.Take());
  EXPECT_THAT(run.events, IsEmpty());
  EXPECT_EQ(run.counts().backfill, 30U);
}

class StoriesInEachScript : public testing::TestWithParam<std::vector<std::string>> {};

TEST_P(StoriesInEachScript, GetAShortLabelInTheirOwnScript) {
  EngineRun run;
  run.AddAndSeal(OneStory(GetParam()));
  ASSERT_EQ(run.In(kFiring).size(), 1U);
  EXPECT_LT(run.events.front().label.size(), 100U);
  EXPECT_THAT(run.events.front().terms, Contains(testing::Truly([](const std::string& term) {
                return GetParam()[0].find(term) != std::string::npos;
              })));
}

INSTANTIATE_TEST_SUITE_P(
    All, StoriesInEachScript,
    testing::Values(Lines{"大きな地震があった", "東京で", "津波に注意", "停電している", "避難して"},
                    Lines{"发生了爆炸", "上海的港口", "仓库起火", "消防队员", "浓烟"},
                    Lines{"เกิดแผ่นดินไหว", "ที่เชียงใหม่", "อาคารถล่ม", "รุนแรงมาก", "อพยพ"},
                    Lines{"지진", "부산", "대피", "건물", "여진"},
                    Lines{"انفجار", "الميناء", "مستودع", "دخان", "الإطفاء"},
                    Lines{"भूकंप", "दिल्ली", "झटके", "इमारत", "तीव्रता"}));

TEST(Engine, ANewNameGetsIntoAFullVocabulary) {
  EngineRun run({}, {.memory_budget = 256 << 20});
  InventedLog log;
  for (int i = 0; i < 30'000; ++i) log.Add(fmt::format("one{0} two{0} three{0}", i), 4);
  log.Story({"Zorblatt", "resigns", "minister", "scandal", "cabinet"});
  run.AddAndSeal(log.Take());
  ASSERT_EQ(run.In(kFiring).size(), 1U);
  EXPECT_THAT(run.events.front().label, HasSubstr("Zorblatt"));
  for (const TableView& table : run->TakeSnapshot().tables)
    EXPECT_LE(table.size, table.cap) << table.name;
}

TEST(Engine, ExamplesOutliveTheRecentPosts) {
  EngineRun run({}, {.models = {"stories"}});
  InventedLog log(1, 1ms);
  log.Story(explosion, 300, 0);
  for (int i = 0; i < 70'000; ++i) log.Add("the", 0);
  run.AddAndSeal(log.Take());
  run.Restart();
  const Snapshot snapshot = run->TakeSnapshot();
  EXPECT_THAT(snapshot.models.at(0).topics.at(0).examples.at(0).text, HasSubstr("explosion"));
}

TEST(Engine, AFrozenStateIsUntouchedByWhatIsLearnedAfterIt) {
  EngineRun run({.watches = {{.id = "port", .filter = {.any = {"harbour"}}}}},
                {.memory_budget = 256 << 20});
  InventedLog log(1, 10ms);
  log.Chatter(5000);
  const std::vector<int> story = log.Story(explosion);
  run.Add(log.Take());
  const Checkpoint at_once = run->Freeze().Serialise();
  FrozenState frozen = run->Freeze();

  // Enough to retire its texts, and to purge the erased ones.
  log.Story(explosion);
  for (int i = 0; i < 70'000; ++i) log.Add("the", 0);
  for (std::size_t i = 0; i < run->caps().erasures / 2; ++i)
    log.lines.push_back(fmt::format(R"({{"delete":"p{}"}})", story.front() + i));
  run.AddAndSeal(log.Take());

  const Checkpoint later = std::move(frozen).Serialise();
  const Checkpoint changed = run->Freeze().Serialise();
  for (const char* part : {"ids", "texts", "assignments", "watches", "sequencer", "model/btm"}) {
    EXPECT_TRUE(later.at(part) == at_once.at(part)) << part;
    EXPECT_TRUE(changed.at(part) != at_once.at(part)) << part;
  }
}

TEST(Engine, TakesAFrameOfHistoryEachMinute) {
  EngineRun run;
  run.AddAndSeal(OneStory());
  ASSERT_EQ(run.frames.size(), 7U);
  EXPECT_EQ(run.frames[1].time, kStart + 2min - 100ms);
}

TEST(Engine, SearchFindsThePostsAndTheirTopic) {
  EngineRun run;
  run.AddAndSeal(OneStory());
  run.Restart();
  const auto matches = AnswerTo<Search>(run->Query(Search{"stories", "Explosion harbour"})).value();
  EXPECT_EQ(matches.posts, 15U);
  EXPECT_THAT(matches.by_topic, Contains(testing::Pair(testing::_, testing::Ge(10U))));
  std::uint32_t all = 0;
  for (const auto& bucket : matches.volume) all += bucket.posts;
  EXPECT_EQ(all, 4650U);
}

TEST(Engine, TheDetectorIsListedWhereItIsNamed) {
  EngineRun run({}, {.models = {"bursts", "stories"}, .assignments = true});
  const Changes changes = run->Apply(Records{BatchOf(OneStory())});
  const Snapshot snapshot = run->TakeSnapshot();
  EXPECT_EQ(snapshot.models.at(0).kind, ModelKind::kDetector);
  EXPECT_EQ(snapshot.models.at(1).name, "stories");
  const Assignment in_story = changes.assignments[4000 + 29 * 5];
  EXPECT_EQ(in_story.id, "p4146");
  EXPECT_EQ(in_story.topic, changes.events.at(0).topic);
  EXPECT_EQ(run->Query(Search{"btm", "explosion"}).error().code, Code::kNotFound);
}

TEST(Engine, StoredStateIsCarriedOverOrRefusedByName) {
  EngineRun run;
  run.AddAndSeal(OneStory());
  const Checkpoint checkpoint = run->Freeze().Serialise();
  const auto refusal = [&](const EngineOptions& options) {
    return Engine::Create(options, &checkpoint).error().message;
  };
  EXPECT_THAT(refusal({.slice = 2s}), HasSubstr("slice"));
  EXPECT_THAT(refusal({.stemming = "english"}), HasSubstr("stemming"));
  EXPECT_THAT(refusal({.topics = 7}), HasSubstr("topics"));
  EXPECT_THAT(refusal({.memory_budget = 512 << 20}), HasSubstr("memory_budget"));

  const auto changed =
      Engine::Create({.models = {"stories"}, .allowed_delay = 9s, .memory_budget = 2ULL << 30},
                     &checkpoint)
          .value();
  EXPECT_TRUE(changed->TakeSnapshot().models.at(0) == run->TakeSnapshot().models.at(1));
  const Committed committed{.last_alert = {1}, .last_event = {1}, .open = {run.events.at(0)}};
  EXPECT_EQ(changed->Apply(Resume{.committed = committed}).events.at(0).state, kResolved)
      << "nothing follows the open alert any longer";
}

}  // namespace
}  // namespace groundswell::engine
