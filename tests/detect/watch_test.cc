#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::IsEmpty;
using testing::Lt;
using testing::SizeIs;

constexpr DetectorOptions kWatch{.memory_bytes = 128 << 10, .watch = true};

// Posts about a brand at random times, and the empty slices that an active watch gets.
void Mention(Feed& feed, double per_hour, Duration span, const Feed::Writer& write = {}) {
  feed.gap = 0s;
  for (const Time end = feed.now + span; feed.now < end; feed.Wait(1s)) {
    if (feed.Chance() < per_hour / 3600) {
      write ? write() : static_cast<void>(feed.Post("Fizzco" + feed.SmallTalk(6)));
    } else if (feed.now.time_since_epoch() % 1min == 0s && feed.model().HasActive()) {
      feed.Tick();
    }
  }
}

TEST(Watch, TwoToThirtyPostsAnHourIsOneVolumeAlert) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Feed feed({.seed = seed, .model = kWatch});
    Mention(feed, 2, seed % 2 == 0 ? 12h : 72h);
    EXPECT_EQ(feed.model().WarmUp(), 1);
    const Time onset = feed.now;
    Mention(feed, 30, 2h);
    Mention(feed, 2, 12h);

    const auto events = feed.Events();
    ASSERT_THAT(events, SizeIs(2)) << "seed " << seed;
    const Burst& alert = events[0].burst;
    EXPECT_TRUE(alert.volume);
    EXPECT_GT(events[0].time, onset);
    EXPECT_LT(events[0].time, onset + 1h) << "seed " << seed;
    EXPECT_EQ(events[0].words.front(), "Fizzco");
    EXPECT_GT(alert.evidence.authors, 5 * alert.evidence.expected_authors);
    EXPECT_EQ(events[1].burst.state, AlertState::kResolved);
  }
}

TEST(Watch, SteadyVolumeIsSilentAtAnyRateThroughSurgesAndOutages) {
  for (const double per_hour : {1, 30, 1000}) {
    Feed feed({.model = kWatch});
    const Duration span = std::chrono::seconds(static_cast<int>(3600 * 400 / per_hour));
    Mention(feed, per_hour, span);
    Mention(feed, 2.5 * per_hour, span / 4);
    feed.Wait(2h);
    Mention(feed, per_hour, span);
    EXPECT_THAT(feed.Events(), IsEmpty()) << per_hour << " an hour";
  }
}

TEST(Watch, AHugeSpikeWithItsTailIsOneAlertAndDoesNotHideTheNext) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Feed feed({.seed = seed, .model = kWatch});
    Mention(feed, 2, 48h);
    for (int hour = 1; hour <= 24; ++hour) Mention(feed, 2 + 3000.0 / (hour * hour), 1h);
    Mention(feed, 2, 96h);
    ASSERT_THAT(feed.Alerts(), SizeIs(1)) << "seed " << seed;
    Mention(feed, 60, 2h);
    EXPECT_THAT(feed.Alerts(), SizeIs(2)) << "seed " << seed;
  }
}

TEST(Watch, ANewNormalIsOneAlert) {
  Feed feed({.model = kWatch});
  Mention(feed, 2, 12h);
  Mention(feed, 40, 200h);
  EXPECT_THAT(feed.Events(), SizeIs(2));
}

TEST(Watch, ABusyWatchAlertsOnVolumeToo) {
  Feed feed({.gap = 10ms, .model = kWatch});
  feed.Chatter(10'000);
  feed.gap = 1ms;
  feed.Chatter(5000);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_TRUE(feed.Alerts()[0].burst.volume);
}

TEST(Watch, AWatchThatNeverMatchedAlertsOnItsFirstBurstIfItsClockRan) {
  Feed feed({.model = kWatch});
  feed.Tick();
  feed.Wait(3 * 24h);
  Mention(feed, 60, 30min);
  EXPECT_THAT(feed.Alerts(), SizeIs(1));
}

TEST(Watch, AStrayPostFromDecadesAgoIsNoBaseline) {
  Feed feed({.start = Time{}, .model = kWatch});
  feed.Chatter(1);
  feed.now = Feed::kStart;
  Mention(feed, 600, 1h);
  EXPECT_THAT(feed.Events(), IsEmpty());
}

TEST(Watch, OneLoudAccountIsNoVolume) {
  Feed feed({.model = kWatch});
  Mention(feed, 4, 48h);
  Mention(feed, 100, 3h,
          [&] { feed.Post("Fizzco" + feed.SmallTalk(6), feed.Chance() < 0.04 ? "" : "flooder"); });
  EXPECT_THAT(feed.Events(), IsEmpty());
}

TEST(Watch, AStoryAtSteadyVolumeIsAStoryAlert) {
  Feed feed({.gap = 1min, .model = kWatch});
  feed.Chatter(2000);
  feed.Tell(HarbourFire(), 30, 2);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_FALSE(feed.Alerts()[0].burst.volume);
  EXPECT_THAT(feed.Alerts()[0].words, Contains("harbour"));

  feed.Wait(61min);
  feed.Tick();
  EXPECT_FALSE(feed.model().HasActive());
}

TEST(Watch, FindsANewWordThoughItsVocabularyIsFarBeyondItsMemory) {
  Feed feed({.gap = 20s, .words = 50'000, .vocabulary = 1U << 16, .model = kWatch});
  const auto chat = [&feed] { feed.Post(feed.SmallTalk(12)); };
  feed.Mix(5000, 0, chat);
  feed.Mix(10, 0, [&] {
    feed.Post("recall" + feed.SmallTalk(12));
    feed.Mix(9, 0, chat);
  });
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_EQ(feed.Alerts()[0].words.front(), "recall");
}

TEST(Watch, AStoryThatDrivesTheVolumeIsOneAlert) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Feed feed({.seed = seed, .model = kWatch});
    Mention(feed, 2, 2h * seed * seed + 6h);
    Mention(feed, 120, 2h, [&] {
      const bool on_story = feed.Chance() < (seed % 2 == 0 ? 0.9 : 0.4);
      feed.Post("Fizzco " + (on_story ? feed.Retelling(HarbourFire()) : feed.SmallTalk(6)));
    });
    EXPECT_THAT(feed.Alerts(), SizeIs(1)) << "seed " << seed;
  }
}

TEST(Watch, AFurtherLargeRiseEscalates) {
  Feed feed({.model = kWatch});
  Mention(feed, 2, 72h);
  Mention(feed, 30, 2h);
  Mention(feed, 600, 30min);
  EXPECT_THAT(feed.Alerts(), SizeIs(1));
  EXPECT_THAT(feed.Events(AlertState::kEscalated), SizeIs(1));
}

TEST(Watch, ADailyRushIsLearnedAndAFivefoldOneAlerts) {
  Feed feed({.model = kWatch});
  const auto day = [&feed](double rush) {
    Mention(feed, 2, 18h);
    Mention(feed, rush, 1h);
    Mention(feed, 2, 5h);
  };
  for (int i = 0; i < 8; ++i) day(50);
  const std::size_t learning = feed.Alerts().size();
  EXPECT_GT(learning, 0);
  EXPECT_THAT(feed.Alerts(), Each(Field(&Feed::Event::time, Lt(Feed::kStart + 48h))));
  day(250);
  EXPECT_THAT(feed.Alerts(), SizeIs(learning + 1));
}

TEST(Watch, TakedownsRetractAVolumeAlert) {
  Feed feed({.model = kWatch});
  Mention(feed, 2, 48h);
  feed.Wait(1h);
  int accounts = 0;
  Mention(feed, 120, 15min,
          [&] { feed.Post("Fizzco" + feed.SmallTalk(6), "bot " + std::to_string(accounts++)); });
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  while (accounts > 0) feed.Erase(Erasure::Of::kAuthor, "bot " + std::to_string(--accounts));
  Mention(feed, 2, 6h);
  ASSERT_THAT(feed.Events(), SizeIs(2));
  EXPECT_EQ(feed.Events()[1].burst.state, AlertState::kRetracted);
}

TEST(Watch, AVolumeAlertDescribesTheSpikeAndNotTheStirBeforeIt) {
  Feed feed({.gap = 10min, .model = kWatch});
  const auto stir = [&] { feed.Post("Fizzco advert" + feed.SmallTalk(6)); };
  feed.Mix(50, 0, [&] {
    stir();
    feed.Post("Fizzco recall" + feed.SmallTalk(6));
  });
  feed.gap = 100s;
  feed.Mix(10, 0, stir);
  ASSERT_THAT(feed.Alerts(), IsEmpty());
  feed.gap = 2s;
  feed.Mix(12, 0, [&] { feed.Post("Fizzco recall" + feed.SmallTalk(6)); });
  ASSERT_THAT(feed.Alerts(), SizeIs(1));

  const Feed::Event alert = feed.Alerts()[0];
  EXPECT_TRUE(alert.burst.volume);
  EXPECT_THAT(alert.words, Contains("recall"));
  EXPECT_THAT(alert.words, testing::Not(Contains("advert")));
  for (const PostSeq post : alert.burst.typical) {
    EXPECT_THAT(feed.TextOf(post), testing::HasSubstr("recall"));
  }
}

}  // namespace
}  // namespace groundswell::detect
