#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using namespace std::chrono_literals;
using testing::AnyOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class AtAnyRate : public testing::TestWithParam<Duration> {};

TEST_P(AtAnyRate, FiftyAccountsInTheirOwnWordsRaiseOneEarlyAlert) {
  Feed feed({.gap = GetParam()});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 50, 10);
  feed.Chatter(500);

  const auto alerts = feed.Alerts();
  ASSERT_THAT(alerts, SizeIs(1));
  EXPECT_THAT(alerts[0].words.front(), AnyOf("explosion", "harbour", "warehouse"));
  EXPECT_FALSE(alerts[0].burst.evidence.coordinated);
  EXPECT_THAT(feed.Events(AlertState::kEscalated), IsEmpty());
  // In a faster feed one slice holds more posts than that.
  if (GetParam() >= 300ms) {
    EXPECT_LE(alerts[0].told, 5);
  }
}

INSTANTIATE_TEST_SUITE_P(Detection, AtAnyRate, testing::Values(60s, 300ms, 1ms, 0ms));

TEST(Detection, AnAlertCarriesItsEvidence) {
  Feed feed({});
  feed.Chatter(5000);
  const auto story = feed.Tell(HarbourFire(), 20, 10);

  const auto active = feed.model().Active();
  ASSERT_THAT(active, SizeIs(1));
  const Burst& burst = active[0];
  EXPECT_EQ(burst.evidence.started, story[0].time);
  EXPECT_EQ(burst.evidence.authors, 20);
  EXPECT_LT(burst.evidence.expected_authors, 1);
  EXPECT_NEAR(burst.evidence.top_author_share, 3.0 / 20, 1e-9);
  ASSERT_THAT(burst.earliest, SizeIs(3));
  EXPECT_EQ(feed.IdOf(burst.earliest[0]), story[0].id);
  ASSERT_THAT(burst.typical, SizeIs(5));
  for (const PostSeq post : burst.typical) {
    EXPECT_THAT(feed.TextOf(post), AnyOf(HasSubstr("explosion"), HasSubstr("harbour")));
  }
}

TEST(Detection, ChatterIsSilentFromTheFirstPost) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Feed feed({.words = std::size_t{20} << seed, .seed = seed, .vocabulary = 1U << 16});
    feed.Chatter(1);
    EXPECT_LT(feed.model().WarmUp(), 0.01);
    feed.Chatter(5000);
    EXPECT_EQ(feed.model().WarmUp(), 1);
    EXPECT_THAT(feed.Events(), IsEmpty()) << "seed " << seed;
  }
}

TEST(Detection, SmallSimpleFeedsGiveExactlyOneAlert) {
  std::uint64_t seed = 0;
  for (const std::size_t background : {200, 500, 3000}) {
    for (const std::size_t words : {20, 60, 400}) {
      for (const std::size_t between : {0, 1, 3}) {
        for (const Duration gap : {Duration(0ms), Duration(100ms), Duration(20s)}) {
          Feed feed({.words = words, .seed = ++seed});
          feed.Chatter(background);
          feed.gap = gap;
          feed.Tell(HarbourFire(), seed % 2 == 0 ? 30 : 50, between);
          feed.Chatter(100);
          EXPECT_THAT(feed.Alerts(), SizeIs(1)) << "seed " << seed;
          EXPECT_THAT(feed.Events(AlertState::kEscalated), IsEmpty()) << "seed " << seed;
        }
      }
    }
  }
}

TEST(Detection, ChatterFromAFewTemplatesIsSilentAndAStoryInItIsFound) {
  for (const std::size_t kinds : {3, 10, 40}) {
    Feed feed({.words = 200, .seed = kinds});
    std::vector<std::string> templates(kinds);
    for (std::string& text : templates) text = feed.SmallTalk(5);
    const auto chat = [&] {
      feed.Post(templates[static_cast<std::size_t>(feed.Chance() * static_cast<double>(kinds))]);
    };
    feed.Mix(1000, 0, chat);
    EXPECT_THAT(feed.Events(), IsEmpty());
    feed.Mix(40, 0, [&] {
      feed.Tell(HarbourFire(), 1, 0);
      chat();
    });
    feed.Mix(1000, 0, chat);
    EXPECT_THAT(feed.Alerts(), SizeIs(1)) << kinds << " templates";
  }
}

TEST(Detection, TwoStoriesAtOnceGetAnAlertEach) {
  Feed feed({});
  feed.Chatter(3000);
  feed.Mix(40, 5, [&] {
    feed.Tell(HarbourFire(), 1, 0);
    feed.Tell(MinisterResigns(), 1, 0);
  });

  const auto alerts = feed.Alerts();
  ASSERT_THAT(alerts, SizeIs(2));
  EXPECT_NE(alerts[0].burst.topic, alerts[1].burst.topic);
  EXPECT_THAT(feed.model().Infer({{*feed.TermOf("minister"), *feed.TermOf("resigns")}}), SizeIs(1));
  EXPECT_THAT(feed.model().Infer({{*feed.TermOf("bex")}}), IsEmpty());
}

TEST(Detection, AStoryThatSharesOneWordWithAnOlderOneGetsItsOwnAlert) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 60, 40);
  Plot other = MinisterResigns();
  other.details = {"smoke", "cabinet", "scandal", "letter"};
  feed.Mix(30, 20, [&] {
    feed.Tell(HarbourFire(), 1, 0);
    feed.Tell(other, 1, 0);
  });
  EXPECT_THAT(feed.Alerts(), SizeIs(2));
}

TEST(Detection, AHashtagBuiltOnAStorysNameIsNoNewAlert) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 20, 10);
  feed.Mix(30, 10, [&] {
    feed.Tell(HarbourFire(), 1, 0);
    feed.Post("#prayforharbour" + feed.SmallTalk(4));
  });
  EXPECT_THAT(feed.Alerts(), SizeIs(1));
}

TEST(Detection, EightyPostsOfOneLinkAreOneAlertWithThatLink) {
  Feed feed({});
  feed.Chatter(3000);
  feed.Mix(80, 5,
           [&] { feed.Post(feed.SmallTalk(4) + " https://example.org/report?utm_source=a"); });
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_THAT(feed.Alerts()[0].burst.links,
              testing::ElementsAre(text::ClueOfLink("https://example.org/report")));
}

TEST(Detection, ASmallStoryIsFoundInADenseFeed) {
  Feed feed({.gap = 1ms});
  feed.Chatter(150'000);
  feed.Tell(HarbourFire(), 16, 2000);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_THAT(feed.Alerts()[0].words, Contains("harbour"));
}

TEST(Detection, ANewNameOfTwoCommonWordsIsFoundInADenseFeed) {
  Feed feed({.gap = 1ms});
  const auto everyday = [&feed](std::size_t rounds) {
    feed.Mix(rounds, 40, [&feed] {
      feed.Post("harbour " + feed.SmallTalk(6));
      feed.Post(feed.SmallTalk(6) + " trust");
    });
  };
  everyday(1000);
  for (int i = 0; i < 25; ++i) {
    feed.Post(feed.SmallTalk(3) + " Harbour Trust " + feed.SmallTalk(3));
    everyday(8);
  }
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_THAT(feed.Alerts()[0].words.front(), AnyOf("harbour", "trust"));
}

TEST(Detection, AStoryIsNotSilencedByAnOpenOneThatItsPostsName) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell({{"kelmouth", "regatta"}, {"boats", "sails", "crews", "sunshine"}}, 30, 10);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  feed.Chatter(1500);
  feed.Mix(12, 10, [&feed] {
    feed.Post("i think explosion " + feed.SmallTalk(5) + (feed.Chance() < 0.4 ? " kelmouth" : ""));
  });
  ASSERT_THAT(feed.Events(), SizeIs(2));
  EXPECT_EQ(feed.Events()[1].words.front(), "explosion");
}

TEST(Detection, EarlierPostsThatShareOneWordAreNotTheStorysStart) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Mix(2, 150, [&] { feed.Post("harbour" + feed.SmallTalk(6)); });
  const auto story = feed.Tell(HarbourFire(), 20, 5);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_EQ(feed.Alerts()[0].burst.evidence.started, story[0].time);
}

TEST(Detection, TheDelayIsTheSameAtAnyTimeOfDay) {
  std::set<std::size_t> delays;
  for (const Duration onset : {Duration(5min), Duration(12h), Duration(23h + 55min)}) {
    Feed feed({.gap = 10s, .start = Feed::kStart + onset - 10s * 5000});
    feed.Chatter(5000);
    feed.Tell(HarbourFire(), 30, 60);
    ASSERT_THAT(feed.Alerts(), SizeIs(1));
    delays.insert(feed.Alerts()[0].told);
  }
  EXPECT_THAT(delays, SizeIs(1));
}

TEST(Detection, ChangesInAllTrafficAreNoStory) {
  Feed feed({.gap = 600ms});
  for (const Duration gap : {600ms, 1200ms, 200ms, 600ms}) {
    feed.gap = gap;
    feed.Chatter(3000);
  }
  feed.Wait(2h);
  feed.gap = 1ms;  // The backlog, stamped as it arrives.
  feed.Chatter(12'000);
  EXPECT_THAT(feed.Events(), IsEmpty());
}

TEST(Detection, BackfillCannotBurstButTeaches) {
  Feed feed({});
  feed.Chatter(3000);
  feed.backfill = true;
  feed.Tell(HarbourFire(), 300, 10);
  feed.backfill = false;
  feed.Tell(HarbourFire(), 30, 20);
  EXPECT_THAT(feed.Events(), IsEmpty());
}

TEST(Detection, AStrayPostFromDecadesAgoChangesNothing) {
  Feed feed({.start = Time{}});
  feed.Chatter(1);
  feed.now = Feed::kStart;
  feed.Chatter(3000);
  feed.Tell(HarbourFire(), 30, 10);
  const auto events = feed.Events();
  ASSERT_THAT(events, SizeIs(1));
  EXPECT_THAT(events[0].words, Contains("harbour"));
}

TEST(Detection, SensitivityTradesDelay) {
  std::vector<std::size_t> delays;
  for (const double sensitivity : {0.3, 1.0, 3.0}) {
    Feed feed({});
    feed.Chatter(3000);
    feed.model().SetSensitivity(sensitivity);
    feed.Tell({{"eclipse", "eclipse"}, {"the"}}, 30, 40);
    ASSERT_THAT(feed.Alerts(), SizeIs(1));
    delays.push_back(feed.Alerts()[0].told);
  }
  EXPECT_GT(delays[0], delays[1]);
  EXPECT_GT(delays[1], delays[2]);
}

TEST(Detection, IsAsGoodAfterAYearWithAMonthsGap) {
  Feed feed({.gap = 5min});
  feed.Chatter(3000);
  feed.gap = 20s;
  feed.Tell(HarbourFire(), 20, 5);
  feed.gap = 10min;
  feed.Chatter(24'000);
  feed.Wait(30 * 24h);
  feed.Chatter(24'000);
  feed.gap = 20s;
  feed.Tell(MinisterResigns(), 20, 5);

  const auto alerts = feed.Alerts();
  ASSERT_THAT(alerts, SizeIs(2));
  EXPECT_LE(alerts[1].told - 20, alerts[0].told + 1);
  EXPECT_TRUE(std::isfinite(alerts[1].burst.evidence.score));
}

TEST(Detection, AfterYearsOfSilenceItWarmsUpAgainAndNewHabitsAreNoStory) {
  for (const std::size_t restart_every : {0, 500}) {
    Feed feed({});
    feed.restart_every = restart_every;
    feed.Chatter(10'000);
    feed.Wait(3 * 365 * 24h);
    const auto chat = [&] { feed.Post("selfie" + feed.SmallTalk(5)); };
    feed.Mix(10, 19, chat);
    EXPECT_LT(feed.model().WarmUp(), 0.25);
    feed.Mix(150, 19, chat);
    EXPECT_THAT(feed.Events(), IsEmpty());
    feed.Tell(HarbourFire(), 30, 10);
    EXPECT_THAT(feed.Alerts(), SizeIs(1));
  }
}

TEST(Detection, AStoryRightAfterAGapOfHoursOrAMonthIsFoundEarly) {
  for (const Duration gap : {Duration(8h), Duration(30 * 24h)}) {
    Feed feed({});
    feed.Chatter(10'000);
    feed.Wait(gap);
    feed.Tell(HarbourFire(), 30, 10);
    feed.Chatter(3000);
    ASSERT_THAT(feed.Alerts(), SizeIs(1));
    EXPECT_LE(feed.Alerts()[0].told, 8);
  }
}

}  // namespace
}  // namespace groundswell::detect
