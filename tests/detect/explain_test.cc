#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using namespace std::chrono_literals;
using testing::AnyOf;
using testing::SizeIs;

TEST(Explain, TellsWhyEachWordOfAnAlertFiredLongAfterwards) {
  Feed feed({});
  feed.Chatter(5000);
  const Time before = feed.now - 1s;
  feed.Tell(HarbourFire(), 30, 10);
  feed.Chatter(40'000);
  ASSERT_THAT(feed.Alerts(), SizeIs(1));
  const Feed::Event alert = feed.Alerts()[0];

  const Explanation why = feed.Explain(alert.words.front(), alert.time + 1min);
  EXPECT_THAT(why.rule, AnyOf(Rule::kFired, Rule::kPartOfStory));
  EXPECT_EQ(why.topic, alert.burst.topic);
  EXPECT_GE(why.counts.value().authors, 3);
  EXPECT_EQ(feed.Explain("harbour", before).rule, Rule::kNotSeen);
  EXPECT_EQ(feed.Explain("harbour", feed.now).rule, Rule::kNotSeen);
}

TEST(Explain, TellsThatATermCountsTowardsARunningStory) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 400, 40);
  const auto why = feed.Explain("harbour", feed.now);
  EXPECT_EQ(why.rule, Rule::kPartOfStory);
  EXPECT_EQ(why.topic, feed.Alerts().at(0).burst.topic);
}

TEST(Explain, NamesTheRuleThatHeldATermBack) {
  Feed feed({});
  feed.Chatter(20'000);
  feed.Mix(100, 5, [&] { feed.Post("#airdrop" + feed.SmallTalk(3), "flooder"); });
  feed.Mix(12, 2, [&] { feed.Post("RT @comic: my kettle has filed for divorce"); });
  feed.Mix(3, 200, [&] { feed.Post("eclipse" + feed.SmallTalk(5)); });

  const auto flood = feed.Explain("airdrop", feed.now);
  EXPECT_EQ(flood.rule, Rule::kTooFewAuthors);
  EXPECT_EQ(flood.counts.value().posts, 100);
  EXPECT_EQ(flood.counts.value().authors, 1);
  EXPECT_EQ(feed.Explain("kettle", feed.now).rule, Rule::kCopies);
  const auto weak = feed.Explain("eclipse", feed.now);
  EXPECT_EQ(weak.rule, Rule::kBelowThreshold);
  EXPECT_EQ(weak.counts.value().authors, 3);
  EXPECT_LT(weak.scored.value().score, weak.scored.value().threshold);
  EXPECT_TRUE(std::ranges::any_of(weak.scored.value().grounds, [](float by) { return by < 0; }));
  EXPECT_FALSE(flood.scored);
  EXPECT_EQ(feed.Explain("unheard", feed.now).rule, Rule::kNotSeen);
}

TEST(Explain, GivesTheBaselineOfAnOrdinaryWord) {
  Feed feed({});
  feed.Mix(2000, 9, [&] { feed.Post("coffee" + feed.SmallTalk(5)); });

  const auto why = feed.Explain("coffee", feed.now);
  EXPECT_EQ(why.rule, Rule::kUsualRate);
  EXPECT_NEAR(why.counts.value().baseline_share, 0.1, 0.005);
  EXPECT_NEAR(why.counts.value().authors / why.counts.value().expected_authors, 1, 0.1);
}

TEST(Explain, BeforeTheFirstPostNoTermHasBeenSeen) {
  Feed feed({.model = {.watch = true}});
  EXPECT_EQ(feed.Explain("harbour", feed.now).rule, Rule::kNotSeen);
  feed.Tick();
  feed.Wait(2h);
  feed.Post("harbour");
  EXPECT_EQ(feed.Explain("harbour", feed.now - 1h).rule, Rule::kNotSeen);
}

}  // namespace
}  // namespace groundswell::detect
