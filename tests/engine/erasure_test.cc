#include <gmock/gmock.h>

#include "core/erased.h"
#include "support/engine_run.h"
#include "text/fold.h"

namespace groundswell::engine {
namespace {

using namespace testing_support;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using enum AlertState;

// All that the engine would show or store.
std::string Everything(EngineRun& run) {
  std::string all;
  for (const auto& [name, bytes] : run->Freeze().Serialise()) all += bytes;
  for (const ModelView& model : run->TakeSnapshot().models) {
    for (const TopicView& topic : model.topics) {
      for (const Example& post : topic.examples) all += post.text;
    }
  }
  return all;
}

class Erasing : public testing::TestWithParam<const char*> {
 protected:
  static Lines Erasures(const std::vector<int>& numbers) {
    Lines lines;
    for (const int number : numbers) lines.push_back(fmt::format(fmt::runtime(GetParam()), number));
    return lines;
  }
  InventedLog log_;
};

TEST_P(Erasing, RetractsTheAlertAndLeavesNoText) {
  log_.Chatter(4000);
  const Lines erasures = Erasures(log_.Story(explosion));
  EngineRun run;
  run.AddAndSeal(log_.Take());
  const std::string text = run.events.at(0).posts.at(0).text;
  ASSERT_THAT(Everything(run), HasSubstr(text));

  run.Add(erasures);
  for (const ModelView& model : run->TakeSnapshot().models) {
    for (const TopicView& topic : model.topics) {
      for (const Example& post : topic.examples)
        EXPECT_THAT(post.text, Not(HasSubstr("explosion"))) << "before the seal";
    }
  }
  run.Restart();
  log_.Chatter(100);
  run.AddAndSeal(log_.Take());
  ASSERT_EQ(run.In(kRetracted).size(), 1U);
  EXPECT_EQ(run.events.back().id, run.events.front().id);
  EXPECT_EQ(Everything(run).find(text), std::string::npos);
}

TEST_P(Erasing, AlsoWorksWhenItComesFirst) {
  log_.Chatter(4000);
  EngineRun run;
  run.AddAndSeal(log_.Take());
  run.AddAndSeal(Erasures(log_.Story(explosion)));
  run.Restart();
  run.AddAndSeal(log_.Take());
  EXPECT_THAT(run.events, IsEmpty());
  EXPECT_EQ(run.counts()[Fate::kErased], 30U);
  EXPECT_EQ(Everything(run).find("explosion"), std::string::npos);
}

TEST_P(Erasing, TakesTheWordsThatNoOtherPostHasFromTheCheckpointAndFromHistory) {
  log_.Chatter(4000);
  const Lines erasures = Erasures(log_.Story(explosion));
  log_.Add("smoke", 5);
  EngineRun run;
  run.AddAndSeal(log_.Take());
  const Search search{"stories", "explosion"};
  const TopicId story = AnswerTo<Search>(run->Query(search)).value().by_topic.rbegin()->first;
  run.AddAndSeal(erasures);
  run.Restart();
  ASSERT_TRUE(run->TakeProgress().needs_clearing);

  const std::vector<Withdrawal> withdrawals = run->Apply(ClearErased{}).withdrawals;
  const auto of_story = std::ranges::find(withdrawals, story, &Withdrawal::topic);
  ASSERT_NE(of_story, withdrawals.end());
  EXPECT_THAT(of_story->terms, testing::Contains(text::HashFolded("explosion")));
  const std::string vocabulary = run->Freeze().Serialise().at("vocabulary");
  EXPECT_EQ(vocabulary.find("explosion"), std::string::npos);
  EXPECT_NE(vocabulary.find("smoke"), std::string::npos);

  log_.Chatter(5000);
  log_.Story({"Explosion", "mine", "shaft", "miners"});
  run.AddAndSeal(log_.Take());
  EXPECT_THAT(run.events.back().terms, testing::Contains("Explosion"));
}

INSTANTIATE_TEST_SUITE_P(DeletesAndTakedowns, Erasing,
                         testing::Values(R"({{"delete":"p{}"}})", R"({{"takedown":"u{}"}})"));

std::uint32_t Found(EngineRun& run, const std::string& words) {
  return AnswerTo<Search>(run->Query(Search{"stories", words})).value().posts;
}

TEST(Editing, ReachesSearchAndTheTermsOfTopics) {
  InventedLog log;
  log.Chatter(4000);
  Lines edits;
  for (const int number : log.Story(explosion))
    edits.push_back(fmt::format(R"({{"edit":"p{}","text":"false rumour"}})", number));
  log.lines.emplace_back(R"({"id":"r","text":"explosion","repost_of":"p4001"})");
  EngineRun run;
  run.AddAndSeal(log.Take());
  run.AddAndSeal(edits);
  for (const bool clears : {false, true}) {
    if (clears) run.Apply(ClearErased{});
    run.Restart();
    EXPECT_EQ(Found(run, "explosion"), 0U);
    EXPECT_EQ(Found(run, "rumour"), 31U);
    const Snapshot snapshot = run->TakeSnapshot();
    for (const TopicView& topic : snapshot.models.at(1).topics)
      EXPECT_THAT(topic.terms, Not(testing::Contains("explosion")));
  }
}

TEST(Quoting, APostGoesWithTheTextThatItHolds) {
  EngineRun run;
  run.AddAndSeal({R"({"id":"q","text":"wow\n↳ claim","quote_of":"p","time":1709510400})",
                  R"({"text":"claim"})"});
  ASSERT_EQ(Found(run, "claim"), 2U);
  run.AddAndSeal({R"({"delete":"p","time":1709510460})"});
  EXPECT_EQ(Found(run, "claim"), 1U);
}

TEST(Muting, AnAuthorAlsoMutesTheRepostsOfThem) {
  EngineRun run;
  const auto reposts = [](const std::string& id) {
    return Lines{R"({"id":"a)" + id + R"(","text":"RT @Loud: claim","time":1709510400})",
                 R"({"id":"b)" + id + R"(","text":"claim","repost_author":"loud@mas.to"})",
                 R"({"id":"c)" + id + R"(","text":"claim","repost_author":"other"})"};
  };
  run.AddAndSeal(reposts("1"));
  run.Apply(UpsertMute{{.id = "1", .author = "loud"}});
  run.Apply(UpsertMute{{.id = "2", .author = "Loud@mas.to"}});
  run.AddAndSeal(reposts("2"));
  EXPECT_EQ(run.counts()[Fate::kMuted], 2U);
  EXPECT_EQ(Found(run, "claim"), 2U);
}

TEST(Erased, DeletesNeverPushOutATakedown) {
  Erased erased(4);
  erased.Add(Erasure::Of::kAuthor, 100);
  for (Mark mark = 1; mark <= 5; ++mark) erased.Add(Erasure::Of::kPost, mark);
  EXPECT_TRUE(erased.Has(100));
  EXPECT_FALSE(erased.Has(1));
}

}  // namespace
}  // namespace groundswell::engine
