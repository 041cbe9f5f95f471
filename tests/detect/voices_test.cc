#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::SizeIs;

constexpr char kTemplate[] = "Patriots demand the council scrap the riverside tram levy today";

TEST(Voices, OneOrTwoAuthorsAreNoStory) {
  for (const std::size_t authors : {1, 2}) {
    Feed feed({});
    feed.Chatter(3000);
    std::size_t next = 0;
    feed.Mix(200, 2, [&] {
      feed.Post(feed.Retelling(HarbourFire()), "account " + std::to_string(next++ % authors));
    });
    EXPECT_THAT(feed.Events(), IsEmpty());
  }
}

TEST(Voices, OneAccountPostingATagTenThousandTimesNeitherAlertsNorHidesAStory) {
  Feed feed({});
  feed.Chatter(3000);
  feed.Mix(10'000, 0, [&] { feed.Post("#harbour" + feed.SmallTalk(3), "flooder"); });
  feed.Chatter(1000);
  EXPECT_THAT(feed.Events(), IsEmpty());

  feed.Tell({{"harbour", "harbour"}, {"the"}}, 20, 5);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
}

TEST(Voices, FiveHundredAccountsPastingATemplateAreOneCoordinatedAlert) {
  for (const std::size_t between : {0, 10}) {
    Feed feed({});
    feed.Chatter(3000);
    feed.Mix(500, between, [&] { feed.Post(kTemplate + feed.SmallTalk(1)); });

    const auto events = feed.Events();
    ASSERT_THAT(events, SizeIs(1));
    EXPECT_TRUE(events[0].burst.evidence.coordinated);
    EXPECT_GT(events[0].burst.evidence.copy_share, 0.9);
    EXPECT_THAT(events[0].words, IsSupersetOf({"tram", "levy"}));
    EXPECT_EQ(feed.model().Active().at(0).evidence.authors, 500);
  }
}

TEST(Voices, PaddingMentionsAndRotatingWordsDoNotHideACampaign) {
  const std::vector<std::string> verbs = {"scrap", "drop", "axe", "cancel", "bin"};
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Feed feed({.seed = seed});
    feed.Chatter(3000);
    std::size_t n = 0;
    feed.Mix(200, 3, [&] {
      ++n;
      feed.Post("@reader" + std::to_string(n) + feed.SmallTalk(seed) +
                " patriots demand the council " + verbs[n % 5] + " the riverside tram levy" +
                feed.SmallTalk(3) + " #nolevy" + std::to_string(n % 7));
    });
    for (const Feed::Event& event : feed.Events())
      EXPECT_TRUE(event.burst.evidence.coordinated) << "seed " << seed;
    EXPECT_LE(feed.Events().size(), 1);
  }
}

TEST(Voices, AFewWitnessesWhoPutItAlikeAreNotCoordinated) {
  Feed feed({});
  feed.Chatter(5000);
  for (const char* ending : {"thick", "black", "heavy"}) {
    feed.Post(std::string("Smoke over Kelmouth harbour after an explosion, ") + ending);
    feed.Post(std::string("Crews racing to the explosion at Kelmouth docks, traffic ") + ending);
    feed.Chatter(20);
  }
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_FALSE(feed.Alerts()[0].burst.evidence.coordinated);
}

TEST(Voices, HeadlineBotsThatFollowARealStoryDoNotMarkIt) {
  Feed feed({});
  feed.Chatter(3000);
  feed.Tell(HarbourFire(), 8, 5);
  feed.Mix(100, 2, [&] { feed.Post("Explosion at harbour warehouse, crews report flames"); });
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_FALSE(feed.model().Active().at(0).evidence.coordinated);
}

TEST(Voices, SixAccountsThatStartStoryAfterStoryStopCountingAndHideNothing) {
  Feed feed({});
  feed.Chatter(3000);
  for (int story = 0; story < 100; ++story) {
    const std::string mark = std::to_string(story);
    const Plot plot{{mark + "star", mark + "moon", mark + "comet"}, {"the"}};
    for (int account = 0; account < 6; ++account)
      feed.Post(feed.Retelling(plot), "account " + std::to_string(account));
    feed.Chatter(10);
  }
  const std::size_t raised = feed.Alerts().size();
  EXPECT_LE(raised, 8);
  feed.Tell(HarbourFire(), 20, 5);
  EXPECT_THAT(feed.Alerts(), SizeIs(raised + 1));
}

TEST(Voices, ADozenAccountsThatPasteOneClaimAtOnceAreACoordinatedAlert) {
  Feed feed({.gap = std::chrono::milliseconds(200)});
  feed.Chatter(3000);
  feed.Mix(12, 0, [&] { feed.Post("mayor kelmouth took bribes says clerk" + feed.SmallTalk(2)); });
  feed.Chatter(100);
  ASSERT_EQ(feed.Alerts().size(), 1);
  EXPECT_TRUE(feed.Alerts()[0].burst.evidence.coordinated);
}

TEST(Voices, APostWithOneWordOfTwoOthersIsNoThirdWitness) {
  Feed feed({});
  feed.Chatter(20'000);
  for (const char* text : {"Explosion at the Kelmouth warehouse, police say https://a.example/1",
                           "lovely walk near Kelmouth",
                           "Warehouse explosion confirmed in Kelmouth https://b.example/2"}) {
    feed.Post(text);
    feed.Chatter(20);
  }
  EXPECT_TRUE(feed.Alerts().empty());
  feed.Post("Smoke over Kelmouth after that warehouse explosion https://c.example/3");
  feed.Chatter(20);
  EXPECT_EQ(feed.Alerts().size(), 1);
}

TEST(Voices, OneThreadIsNoCrowd) {
  Feed feed({});
  feed.Chatter(3000);
  std::string last = feed.Post(feed.Retelling(HarbourFire()));
  feed.Mix(40, 5, [&] { last = feed.Post(feed.Retelling(HarbourFire()), "", last); });
  EXPECT_THAT(feed.Events(), IsEmpty());
  EXPECT_EQ(feed.Explain("harbour", feed.now).rule, Rule::kOneThread);
}

TEST(Voices, RepostsOfNewsAreNotCoordinated) {
  Feed feed({});
  feed.Chatter(3000);
  const std::string news = "Explosion at a harbour warehouse, crews on their way";
  feed.Post(news);
  feed.Mix(500, 2, [&] { feed.Post("RT @citydesk: " + news); });

  const auto alerts = feed.Alerts();
  ASSERT_THAT(alerts, SizeIs(1));
  EXPECT_FALSE(alerts[0].burst.evidence.coordinated);
  EXPECT_EQ(feed.model().Active().at(0).evidence.copy_share, 0);
}

TEST(Voices, AFewRepostsAreNoStory) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Mix(15, 2,
           [&] { feed.Post("RT @comic: my kettle has filed for divorce from the toaster"); });
  EXPECT_THAT(feed.Events(), IsEmpty());
}

TEST(Voices, AFewWordingsFromThirtyAuthorsAreOneAlertInASmallFeed) {
  const std::vector<std::string> wordings = {
      "Huge explosion down at the harbour warehouse",
      "Smoke over the harbour after a warehouse blast",
      "Windows shaking, was that an explosion by the harbour?", "Fire crews racing to the harbour",
      "Stay away from the harbour, roads closed"};
  for (std::size_t kinds = 1; kinds <= wordings.size(); ++kinds) {
    for (const std::size_t between : {0, 2, 5}) {
      Feed feed({.words = 50});
      feed.Chatter(300);
      std::size_t next = 0;
      feed.Mix(30, between, [&] { feed.Post(wordings[next++ % kinds]); });
      EXPECT_THAT(feed.Alerts(), SizeIs(1)) << kinds << " wordings, " << between << " between";
    }
  }
}

TEST(Voices, ChatterAfterAStoryThatTookOverTheFeedIsNoNews) {
  Feed feed({});
  feed.Chatter(1500);
  feed.Mix(6000, 0, [&] { feed.Post(kTemplate); });
  feed.Chatter(3000);
  EXPECT_THAT(feed.Alerts(), SizeIs(1));
}

TEST(Voices, ACrowdThatShoutsTheSameFewWordsIsNotCoordinated) {
  Feed feed({});
  feed.Chatter(3000);
  feed.Mix(100, 1, [&] { feed.Post("GOAL Okafor!!!"); });
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_FALSE(feed.Alerts()[0].burst.evidence.coordinated);
}

}  // namespace
}  // namespace groundswell::detect
