// How topics behave over time and on awkward feeds, for the models that keep standing topics.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "topics/feed.h"
#include "topics/rig.h"

namespace groundswell::topics {
namespace {

using std::chrono::hours;
using std::chrono::minutes;
using testing::Contains;

class Topics : public testing::TestWithParam<std::string> {
 protected:
  Writer writer_{11};
};

TEST_P(Topics, AStoryKeepsItsIdWhileItsWordsDriftForAWeek) {
  for (const int posts_in_8_hours : {30, 480}) {
    Rig rig(GetParam());
    std::set<TopicId> ids;
    for (int shift = 0; shift < 21; ++shift) {
      std::vector<std::string> texts = writer_.Mix(posts_in_8_hours, 50, 4, 1);
      for (int i = 0; i < posts_in_8_hours; i += 3) texts[i] = writer_.Story(0, shift);
      rig.Feed(texts, Duration(hours{8}) / posts_in_8_hours);
      rig.Restart();
      std::string words;
      for (int i = 0; i < Writer::kStoryWords; ++i) words += Writer::StoryWord(0, shift + i) + ' ';
      ids.insert(rig.Infer(words).at(0).topic);
    }
    EXPECT_EQ(ids.size(), 1U) << posts_in_8_hours;
    EXPECT_THAT(rig.Words(rig.TopicOf(0).value(), 12), Contains(Writer::StoryWord(0, 18)));
  }
}

TEST_P(Topics, NoIdNamesTwoTopicsAndEveryEndIsReported) {
  Rig rig(GetParam(), {.topics = 40, .memory_bytes = 1U << 20, .vocabulary = 4096});
  std::set<TopicId> live;
  std::set<TopicId> ever;
  std::size_t read = 0;
  for (int round = 0; round < 250; ++round) {
    rig.Feed(writer_.Mix(60, 70, 3, round), minutes{1});
    for (const Lineage& event : std::span(rig.outcome().lineage).subspan(read)) {
      if (event.kind == Lineage::Kind::kBorn || event.kind == Lineage::Kind::kSplit) {
        ASSERT_TRUE(ever.insert(event.topic).second);
        live.insert(event.topic);
      } else {
        ASSERT_EQ(live.erase(event.topic), 1U);
      }
      ASSERT_TRUE(event.kind != Lineage::Kind::kMerged || live.contains(event.other));
      ASSERT_TRUE(event.kind != Lineage::Kind::kSplit || ever.contains(event.other));
    }
    read = rig.outcome().lineage.size();
    for (const Topic& topic : rig.Topics()) ASSERT_TRUE(live.contains(topic.id));
    ASSERT_LE(live.size(), rig.model().Gauges().at(0).size);
  }
  EXPECT_GT(ever.size() - live.size(), 10U);
}

TEST_P(Topics, ASilentTopicKeepsItsWordsUntilItIsEnded) {
  Rig rig(GetParam(), {.topics = 50, .vocabulary = 4096});
  rig.Feed(writer_.Mix(100, 100, 2));
  const Lineage ended{Lineage::Kind::kEnded, rig.TopicOf(0).value().id};
  int rounds = 0;
  for (; std::ranges::count(rig.outcome().lineage, ended) == 0; ++rounds) {
    ASSERT_LT(rounds, 100);
    ASSERT_EQ(rig.TopicOf(0).value().id, ended.topic);
    ASSERT_EQ(rig.Infer(Writer::StoryWord(0, 0)).at(0).topic, ended.topic);
    for (int i = 0; i < 500; ++i) {
      rig.Feed({{Writer::StoryWord(9, 0) + ' ' + Writer::StoryWord(9, 1)}}, hours{1});
    }
  }
  EXPECT_GT(rounds, 5);
  EXPECT_FALSE(rig.TopicOf(0));
}

TEST_P(Topics, ATopicWhoseWordsAreAllForgottenIsEnded) {
  Rig rig(GetParam());
  rig.Feed(std::vector<std::string>(5, "harbour warehouse explosion"));
  const Topic topic = rig.Topics().at(0);
  std::vector<TermId> terms;
  terms.reserve(topic.terms.size());
  for (const WeightedTerm& term : topic.terms) terms.push_back(term.term);
  std::ranges::sort(terms);
  Outcome outcome;
  rig.model().ForgetTerms(terms, outcome);
  EXPECT_THAT(outcome.lineage, testing::ElementsAre(Lineage{Lineage::Kind::kEnded, topic.id}));
  EXPECT_TRUE(rig.Topics().empty());
}

TEST_P(Topics, ANewNameIsShownWithinAMinuteThoughTheVocabularyIsFull) {
  Rig rig(GetParam(), {.topics = 100, .vocabulary = 2048});
  rig.Feed(writer_.Mix(3000, 30, 5));
  std::vector<std::string> minute = writer_.Mix(600, 30, 5);
  for (int i = 0; i < 600; i += 20) minute[i] = "Zorvania election " + writer_.Chatter(4);
  rig.Feed(minute);
  EXPECT_TRUE(std::ranges::any_of(rig.Topics(), [&](const Topic& topic) {
    return std::ranges::count(rig.Words(topic, 3), "Zorvania") > 0;
  }));
}

TEST_P(Topics, SmallTalkIsNotListedBesideStories) {
  Rig rig(GetParam());
  for (int i = 0; i < 5000; ++i) {
    rig.Feed({{writer_.Below(10) == 0 ? writer_.Story(writer_.Below(3))
                                      : writer_.SmallTalk() + writer_.Chatter(1)}});
  }
  for (int story = 0; story < 3; ++story) EXPECT_TRUE(rig.TopicOf(story));
  for (const Topic& topic : rig.Topics()) {
    const TermId lead = topic.terms[0].term;
    EXPECT_TRUE(rig.IsOfStory(lead, 0) || rig.IsOfStory(lead, 1) || rig.IsOfStory(lead, 2))
        << testing::PrintToString(rig.Words(topic, 5)) << " in " << topic.posts << " posts";
  }
}

TEST_P(Topics, ALargeStoryHeldTogetherByOneNameLeadsASmallOne) {
  Rig rig(GetParam());
  for (int i = 0; i < 100; ++i) {
    rig.Feed(writer_.Mix(30, 1, 1));
    for (int j = 0; j < 10; ++j) {
      rig.Feed({{"Zorvania " + Word(700'000 + writer_.Below(12))}});
    }
  }
  ASSERT_TRUE(rig.TopicOf(0));
  EXPECT_EQ(rig.Words(rig.Topics().at(0), 1)[0], "Zorvania");
}

TEST_P(Topics, AFeedOfOneStoryStillHasATopic) {
  Rig rig(GetParam());
  rig.Feed(std::vector<std::string>(3000, "harbour warehouse explosion"));
  EXPECT_THAT(rig.Words(rig.Topics().at(0), 3), Contains("harbour"));
  EXPECT_NEAR(rig.Topics().at(0).share, 1, 0.01);
}

TEST_P(Topics, AMutedWordIsGoneFromTheNextAnswer) {
  Rig rig(GetParam());
  rig.Feed(std::vector<std::string>(5, "harbour warehouse explosion"));
  rig.vocabulary().Exclude("harbour");
  EXPECT_THAT(rig.Words(rig.Topics().at(0), 12),
              testing::UnorderedElementsAre("warehouse", "explosion"));
}

TEST_P(Topics, SharesFollowTheFeed) {
  Rig rig(GetParam());
  for (int i = 0; i < 250; ++i) {
    rig.Feed({{writer_.Story(0), writer_.Story(0), writer_.Story(0), writer_.Story(1), ""}});
  }
  EXPECT_NEAR(rig.TopicOf(0).value().share, 0.6, 0.03);
  EXPECT_NEAR(rig.TopicOf(1).value().share, 0.2, 0.03);
  EXPECT_NEAR(rig.TopicOf(0).value().posts, 750, 20);
  rig.Feed(writer_.Mix(4000, 100, 1, 1), minutes{1});
  EXPECT_LT(rig.TopicOf(0).value().share, 0.05);
  EXPECT_GT(rig.TopicOf(1).value().share, 0.9);
}

TEST_P(Topics, ExamplesAreTypicalAndNoTwoAreCopies) {
  Rig rig(GetParam());
  const std::string copied = writer_.Story(0);
  for (int i = 0; i < 60; ++i) {
    const std::string passing = Writer::StoryWord(0, i % 8) + ' ' + writer_.NewWords(4);
    rig.Feed({{writer_.Story(0), copied, passing, writer_.Story(1)}});
  }
  std::set<std::string> texts;
  const Topic topic = rig.TopicOf(0).value();
  for (const PostSeq example : topic.examples) {
    EXPECT_LT(example.value % 4, 2U) << rig.Text(example);
    texts.insert(rig.Text(example));
  }
  EXPECT_EQ(texts.size(), 4U);
}

TEST_P(Topics, AYearWithAMonthsGapEndsAsWellAsItBegan) {
  Rig rig(GetParam());
  for (int month = 0; month < 12; ++month) {
    if (month == 6) {
      rig.Wait(hours{24 * 30});
      continue;
    }
    rig.Feed(writer_.Mix(1400, 40, 4, 100), minutes{30});
    rig.Feed(writer_.Mix(100, 50, 1, month), minutes{10});
    EXPECT_TRUE(rig.TopicOf(month)) << "month " << month;
    for (const Topic& topic : rig.Topics()) {
      ASSERT_TRUE(std::isfinite(topic.share) && std::isfinite(topic.terms.at(0).weight));
    }
  }
}

TEST_P(Topics, TwoDozenPostsOnThreeThemesGiveThreeTopics) {
  const std::vector<std::string> texts = {"Storm warning for the coast tonight, expect flooding",
                                          "What a goal! Rovers lead in the cup final",
                                          "New sourdough recipe: rye flour and a long cold rise",
                                          "The storm has closed the coast road",
                                          "Rovers fans are singing, the cup final is nearly won",
                                          "My sourdough starter loves rye flour",
                                          "Flooding on the coast after the storm, stay indoors",
                                          "Second goal for Rovers, this final is over",
                                          "Baked sourdough bread today with a new recipe",
                                          "Power is out along the coast as the storm moves in",
                                          "Rovers win the cup! Best final in years",
                                          "Which flour makes the best sourdough bread?",
                                          "Storm flooding has reached the harbour",
                                          "That late goal sealed the cup for Rovers",
                                          "This bread recipe needs only flour, water and salt",
                                          "Another storm warning, more flooding expected",
                                          "The Rovers keeper saved the final",
                                          "Sourdough bread fresh from the oven",
                                          "Schools on the coast stay shut because of flooding",
                                          "Cup parade for Rovers on Sunday",
                                          "A hot oven gives sourdough its crust",
                                          "The storm warning has been lifted",
                                          "Goal of the season in the cup final",
                                          "Rye bread recipe for beginners"};
  for (const std::size_t topics : {3, 100}) {
    Rig rig(GetParam(), {.topics = topics});
    rig.Feed(texts);
    std::vector<std::vector<std::string>> labels;
    for (const Topic& topic : rig.Topics()) labels.push_back(rig.Words(topic, 3));
    EXPECT_THAT(labels, testing::UnorderedElementsAre(Contains("storm"), Contains("Rovers"),
                                                      Contains("sourdough")));
  }
}

INSTANTIATE_TEST_SUITE_P(All, Topics, testing::ValuesIn(ModelsExcept({"bbtm"})), ModelName);

}  // namespace
}  // namespace groundswell::topics
