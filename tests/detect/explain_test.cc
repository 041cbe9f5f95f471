#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "detect/feed.h"

namespace groundswell::detect::bursts {
namespace {

using namespace std::chrono_literals;
using testing::SizeIs;

TEST(Explain, TellsWhyEachWordOfAnAlertFiredLongAfterwards) {
  Feed feed({});
  feed.Chatter(5000);
  const Time before = feed.now - 1s;
  feed.Tell(HarbourFire(), 30, 10);
  feed.Chatter(40'000);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  const Feed::Event alert = feed.Alerts()[0];

  for (const std::string& word : alert.words) {
    const auto why = feed.Explain(word, alert.time + 1min);
    ASSERT_TRUE(why);
    EXPECT_EQ(why->rule, "fired") << word;
    EXPECT_EQ(why->topic, alert.burst.topic);
    EXPECT_GE(why->score, why->threshold);
    EXPECT_GE(why->posts, 2);
    EXPECT_FALSE(why->reason.empty());
  }
  EXPECT_EQ(feed.Explain("harbour", before)->rule, "not_suspected");
  EXPECT_EQ(feed.Explain("harbour", feed.now)->rule, "not_seen");
  EXPECT_FALSE(feed.Explain("harbour", Feed::kStart - 1h));
}

TEST(Explain, TellsThatATermCountsTowardsARunningStory) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 400, 40);
  const auto why = feed.Explain("harbour", feed.now);
  EXPECT_EQ(why->rule, "part_of_story");
  EXPECT_EQ(why->topic, feed.Alerts().at(0).burst.topic);
}

TEST(Explain, NamesTheRuleThatHeldATermBack) {
  Feed feed({});
  feed.Chatter(20'000);
  feed.Mix(100, 5, [&] { feed.Post("#airdrop" + feed.SmallTalk(3), "flooder"); });
  feed.Mix(12, 2, [&] { feed.Post("RT @comic: my kettle has filed for divorce"); });
  feed.Mix(3, 200, [&] { feed.Post("eclipse" + feed.SmallTalk(5)); });

  const auto flood = feed.Explain("airdrop", feed.now);
  EXPECT_EQ(flood->rule, "too_few_authors");
  EXPECT_EQ(flood->posts, 100);
  EXPECT_EQ(flood->authors, 1);
  EXPECT_EQ(feed.Explain("kettle", feed.now)->rule, "copies");
  const auto weak = feed.Explain("eclipse", feed.now);
  EXPECT_EQ(weak->rule, "below_threshold");
  EXPECT_EQ(weak->authors, 3);
  EXPECT_LT(weak->score, weak->threshold);
  EXPECT_EQ(feed.Explain("unheard", feed.now)->rule, "not_seen");
}

TEST(Explain, GivesTheBaselineOfAnOrdinaryWord) {
  Feed feed({});
  feed.Mix(5, 9, [&] { feed.Post("coffee" + feed.SmallTalk(5)); });
  EXPECT_EQ(feed.Explain("coffee", feed.now)->rule, "warming_up");
  feed.Mix(2000, 9, [&] { feed.Post("coffee" + feed.SmallTalk(5)); });

  const auto why = feed.Explain("coffee", feed.now);
  EXPECT_EQ(why->rule, "usual_rate");
  EXPECT_NEAR(why->baseline_share, 0.1, 0.005);
  EXPECT_NEAR(why->authors / why->expected_authors, 1, 0.1);
}

TEST(Explain, AWordOfAVolumeAlertHasTheCountsOfThatAlert) {
  Feed feed({.gap = 5min, .model = {.watch = true}});
  const auto mention = [&] { feed.Post("Fizzco" + feed.SmallTalk(6)); };
  feed.Mix(200, 0, mention);
  feed.gap = 5s;
  feed.Mix(20, 0, mention);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  const Evidence evidence = feed.Alerts()[0].burst.evidence;

  const auto why = feed.Explain("Fizzco", feed.now);
  EXPECT_EQ(why->rule, "fired");
  EXPECT_THAT(why->reason, testing::HasSubstr("volume"));
  EXPECT_EQ(why->from, evidence.started);
  EXPECT_EQ(why->authors, evidence.authors);
  EXPECT_EQ(why->expected_authors, evidence.expected_authors);
  EXPECT_GE(why->score, why->threshold);
}

TEST(Explain, AVolumeAlertInAFeedOfFlurriesHasTheThresholdThatItPassed) {
  Feed feed({.gap = 1min, .model = {.watch = true}});
  for (int flurry = 0; flurry < 1500; ++flurry) {
    const std::string word = feed.SmallTalk(1);
    feed.Mix(2, 0, [&] { feed.Post("Fizzco" + word + feed.SmallTalk(1)); });
  }
  feed.gap = 3s;
  feed.Mix(30, 0, [&] { feed.Post("Fizzco" + feed.SmallTalk(6)); });
  ASSERT_TRUE(!feed.Alerts().empty() && feed.Alerts().back().burst.volume);

  const auto why = feed.Explain("Fizzco", feed.now);
  EXPECT_EQ(why->rule, "fired");
  EXPECT_GE(why->score, why->threshold);
  EXPECT_LT(why->score, feed.Explain("unheard", feed.now)->threshold);
}

TEST(Explain, BeforeTheFirstPostNoTermHasBeenSeen) {
  Feed feed({.model = {.watch = true}});
  EXPECT_EQ(feed.Explain("harbour", feed.now).value().rule, "not_seen");
  feed.Tick();
  feed.Wait(2h);
  feed.Post("harbour");
  EXPECT_EQ(feed.Explain("harbour", feed.now - 1h).value().rule, "not_seen");
}

}  // namespace
}  // namespace groundswell::detect::bursts
