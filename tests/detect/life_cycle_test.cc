#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using namespace std::chrono_literals;
using testing::AnyOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

using enum AlertState;

// Without the escalation that only says that it has grown major.
std::vector<AlertState> States(Feed& feed) {
  std::vector<AlertState> states;
  Evidence before;
  for (const Feed::Event& event : feed.Events()) {
    const Burst& burst = event.burst;
    EXPECT_EQ(burst.topic, feed.Events().front().burst.topic) << testing::PrintToString(event);
    const bool has_grown = burst.state == kEscalated && burst.evidence.authors >= 100 &&
                           burst.evidence.severity > before.severity;
    if (!has_grown) states.push_back(burst.state);
    before.severity = std::max(before.severity, burst.evidence.severity);
  }
  return states;
}

TEST(LifeCycle, AStoryThatGrowsLargeIsToldAsMajorOnce) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 600, 10);
  const auto is_major = [](const Feed::Event& event) {
    return event.burst.evidence.severity == Severity::kMajor;
  };
  EXPECT_EQ(std::ranges::count_if(feed.Events(), is_major), 1);
  EXPECT_THAT(States(feed), ElementsAre(kFiring));
}

TEST(LifeCycle, AStoryResolvesOnceItHasDiedDown) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 50, 10);
  feed.Chatter(1000);
  EXPECT_TRUE(feed.model().HasActive());
  EXPECT_THAT(feed.model().Topics(10), SizeIs(1));
  feed.Chatter(6000);

  EXPECT_THAT(States(feed), ElementsAre(kFiring, kResolved));
  EXPECT_EQ(feed.Events().back().burst.evidence.authors, 50);
  EXPECT_FALSE(feed.model().HasActive());
  EXPECT_THAT(feed.model().Topics(10), IsEmpty());
}

TEST(LifeCycle, AScoreThatHoversAtTheThresholdForAnHourFiresAndResolvesOnce) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Feed feed({.seed = seed});
    feed.Chatter(12'000);
    // One word, at a share that swings around the least that is ever noticed.
    for (int minute = 0; minute < 60; ++minute) {
      const double share = minute / 5 % 2 == 0 ? 0.012 : 0.003;
      feed.Mix(200, 0,
               [&] { feed.Post((feed.Chance() < share ? "eclipse" : "") + feed.SmallTalk(6)); });
    }
    feed.Chatter(12'000);
    EXPECT_THAT(States(feed), ElementsAre(kFiring, kResolved)) << "seed " << seed;
  }
}

TEST(LifeCycle, ALargeRiseEscalatesOnce) {
  Feed feed({.gap = 1s});
  feed.Chatter(8000);
  feed.Tell(HarbourFire(), 50, 60);
  feed.Tell(HarbourFire(), 300, 2);
  EXPECT_THAT(States(feed), ElementsAre(kFiring, kEscalated));
}

TEST(LifeCycle, ANewDevelopmentEscalatesAndLeadsWithWhatIsNew) {
  Feed feed({.gap = 1s});
  feed.Chatter(8000);
  feed.Tell(HarbourFire(), 200, 5);
  Plot arrest = HarbourFire();
  arrest.names.insert(arrest.names.end(), {"arson", "arrested"});
  feed.Tell(arrest, 200, 5);

  ASSERT_THAT(States(feed), ElementsAre(kFiring, kEscalated));
  const Feed::Event news = feed.Events().back();
  EXPECT_THAT(news.words.front(), AnyOf("arson", "arrested"));
  EXPECT_THAT(news.words, Contains("harbour"));
}

TEST(LifeCycle, ASecondWaveAfterALullEscalates) {
  Feed feed({.gap = 1s});
  feed.Chatter(20'000);
  feed.Tell(HarbourFire(), 1500, 1);
  feed.Tell(HarbourFire(), 150, 9);
  EXPECT_THAT(States(feed), ElementsAre(kFiring));
  feed.Tell(HarbourFire(), 300, 0);
  EXPECT_THAT(States(feed), ElementsAre(kFiring, kEscalated));
}

TEST(LifeCycle, AnAngleUnderATagOfTheStoryIsAnEscalation) {
  Feed feed({.gap = 1s});
  feed.Chatter(20'000);
  feed.Tell(HarbourFire(), 40, 10);
  feed.Mix(40, 10, [&] {
    feed.Tell(HarbourFire(), 1, 0);
    feed.Post("#helptheharbour shelter volunteers" + feed.SmallTalk(4));
  });
  ASSERT_THAT(States(feed), ElementsAre(kFiring, kEscalated));
  EXPECT_THAT(feed.Events().back().words, Contains("shelter"));
}

TEST(LifeCycle, AStoryInAThinFeedResolvesWithinAboutAnHour) {
  Feed feed({.gap = 30s});
  feed.Chatter(2000);
  feed.Tell(HarbourFire(), 30, 2);
  feed.Chatter(130);
  EXPECT_THAT(States(feed), ElementsAre(kFiring, kResolved));
}

TEST(LifeCycle, AStoryLivesThroughAnOutage) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 20, 10);
  feed.Wait(2h);
  feed.Tell(HarbourFire(), 20, 10);
  EXPECT_THAT(States(feed), ElementsAre(kFiring));
}

TEST(LifeCycle, AStoryDoesNotLiveThroughAMonthOfSilence) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 20, 10);
  feed.Wait(30 * 24h);
  feed.Chatter(1);
  EXPECT_THAT(States(feed), ElementsAre(kFiring, kResolved));
}

TEST(LifeCycle, DeletesRetractOnlyWhenTooFewAuthorsAreLeft) {
  Feed feed({});
  feed.Chatter(5000);
  const auto story = feed.Tell(HarbourFire(), 20, 10);
  for (std::size_t i = 0; i < 17; ++i) feed.Erase(Erasure::Of::kPost, story[i].id);

  const Burst left = feed.model().Active().at(0);
  EXPECT_EQ(left.evidence.authors, 3);
  for (const auto* posts : {&left.typical, &left.earliest}) {
    EXPECT_THAT(*posts, SizeIs(3));
    for (const PostSeq post : *posts) {
      EXPECT_THAT(feed.IdOf(post), AnyOf(story[17].id, story[18].id, story[19].id));
    }
  }

  feed.Restart();
  feed.Erase(Erasure::Of::kPost, story[17].id);
  feed.Chatter(8000);
  EXPECT_THAT(States(feed), ElementsAre(kFiring, kRetracted));
}

TEST(LifeCycle, TakingDownACampaignRetractsItLongAfterItBegan) {
  Feed feed({});
  feed.Chatter(5000);
  const auto story = feed.Tell(HarbourFire(), 700, 15);
  for (const auto& post : story) {
    ASSERT_TRUE(feed.model().HasActive() || &post >= &story[698]);
    feed.Erase(Erasure::Of::kAuthor, post.author);
  }
  EXPECT_THAT(States(feed), ElementsAre(kFiring, kRetracted));
}

TEST(LifeCycle, PostsDeletedBeforeAnAlertAreNoEvidence) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Mix(30, 10, [&] { feed.Erase(Erasure::Of::kPost, feed.Tell(HarbourFire(), 1, 0)[0].id); });
  EXPECT_THAT(feed.Events(), IsEmpty());
}

TEST(LifeCycle, OtherErasuresChangeNothing) {
  Feed feed({});
  feed.Chatter(5000);
  const auto story = feed.Tell(HarbourFire(), 20, 10);
  const std::string before = feed.model().Save();
  for (int i = 0; i < 1000; ++i) feed.Erase(Erasure::Of::kPost, "unknown " + std::to_string(i));
  for (const auto& post : story) feed.Erase(Erasure::Of::kAuthor, post.id);
  EXPECT_TRUE(feed.model().Save() == before);
  EXPECT_THAT(States(feed), Not(Contains(kRetracted)));
}

}  // namespace
}  // namespace groundswell::detect
