#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::Lt;
using testing::SizeIs;

constexpr Duration kDay = 24h;
constexpr Duration kWeek = 7 * kDay;

struct Habits {
  int tag_from = 0;  // The hours of a Monday in which the tag is used.
  int tag_to = 24;
  double tag_share = 0.05;
};

// One post a minute until `end`. A greeting takes a third of them from 07:00 to 08:30.
void Live(Feed& feed, Time end, const Habits& habits) {
  while (feed.now < end) {
    const Duration in_week = (feed.now - Feed::kStart) % kWeek;
    const Duration in_day = in_week % kDay;
    std::string text = feed.SmallTalk(5);
    if (in_day >= 7h && in_day < 8h + 30min && feed.Chance() < 0.33) text += " good morning";
    if (in_week >= 1h * habits.tag_from && in_week < 1h * habits.tag_to &&
        feed.Chance() < habits.tag_share) {
      text += " #MondayMotivation";
    }
    feed.Post(text);
  }
}

class WithHabits : public testing::TestWithParam<Habits> {};

TEST_P(WithHabits, WeeksThreeAndFourAreSilentAndAFivefoldMondayAlerts) {
  Habits habits = GetParam();
  Feed feed({.gap = 1min});
  feed.restart_every = 10'007;
  Live(feed, Feed::kStart + 4 * kWeek, habits);
  const std::size_t learning = feed.Alerts().size();
  EXPECT_GT(learning, 0);  // They do look like news at first.
  EXPECT_THAT(feed.Alerts(), Each(Field(&Feed::Event::time, Lt(Feed::kStart + 2 * kWeek))));

  habits.tag_share *= 5;
  Live(feed, Feed::kStart + 4 * kWeek + kDay, habits);
  ASSERT_THAT(feed.Alerts(), SizeIs(learning + 1));
  EXPECT_THAT(feed.Alerts().back().words, Contains("#MondayMotivation"));
}

INSTANTIATE_TEST_SUITE_P(Rhythm, WithHabits,
                         testing::Values(Habits{0, 24, 0.05}, Habits{9, 12, 0.15},
                                         Habits{14, 15, 0.18}));

TEST(Rhythm, AGreetingAtTheWrongHourIsNews) {
  Feed feed({.gap = 1min});
  Live(feed, Feed::kStart + 6 * kDay + 8h, {.tag_share = 0});
  const std::size_t learning = feed.Alerts().size();
  EXPECT_THAT(feed.Explain("morning", feed.now).rule,
              testing::AnyOf(Rule::kUsualRhythm, Rule::kPartOfStory));
  Live(feed, feed.now + 9h, {.tag_share = 0});
  feed.Tell({{"good", "morning"}, {"the"}}, 30, 1);
  EXPECT_THAT(feed.Alerts(), SizeIs(learning + 1));
}

TEST(Rhythm, WhatHappenedOnceIsNoHabit) {
  Feed feed({.gap = 20s});
  feed.Chatter(9000);
  const Time first = feed.now;
  feed.Tell(HarbourFire(), 30, 3);
  while (feed.now < first + kDay) feed.Chatter(1);
  feed.Tell(HarbourFire(), 30, 3);
  EXPECT_THAT(feed.Alerts(), SizeIs(2));
}

}  // namespace
}  // namespace groundswell::detect
