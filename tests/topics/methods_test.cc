// What each model does that the others do not.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "proto/models.pb.h"
#include "topics/feed.h"
#include "topics/rig.h"

namespace groundswell::topics {
namespace {

using std::chrono::minutes;
using testing::Contains;

TEST(Stories, FindsAboutAsManyAsThereAre) {
  for (const int stories : {3, 30, 300}) {
    Rig rig("stories", {.memory_bytes = 32U << 20});
    rig.Feed(Writer(1).Mix(25 * stories, 80, stories));
    EXPECT_NEAR(rig.Topics().size(), stories, 0.1 * stories);
  }
}

TEST(Stories, AFirstPostHasTheIdThatItsStoryIsLaterListedUnder) {
  Rig rig("stories");
  rig.Feed({{"Explosion at the harbour warehouse"}});
  EXPECT_TRUE(rig.Topics().empty());
  EXPECT_TRUE(rig.outcome().lineage.empty());
  rig.Feed({{"Smoke over the harbour after an explosion"}});
  const TopicId id = rig.outcome().assignments[0];
  EXPECT_EQ(rig.Topics().at(0).id, id);
  EXPECT_THAT(rig.outcome().lineage, testing::ElementsAre(Lineage{Lineage::Kind::kBorn, id}));
}

TEST(Stories, ASubplotThatDrawsPostsFromAStoryIsSplitFromIt) {
  Rig rig("stories");
  Writer writer(2);
  rig.Feed(writer.Mix(200, 100, 4));
  const TopicId parent = rig.TopicOf(0).value().id;
  const std::string subplot = "mayor resigns inquiry cover scandal ";
  rig.Feed({{subplot, subplot + Writer::StoryWord(0, 0) + ' ' + Writer::StoryWord(0, 1) + ' ' +
                          Writer::StoryWord(0, 2)}});
  EXPECT_THAT(rig.outcome().lineage,
              Contains(Lineage{Lineage::Kind::kSplit, rig.outcome().assignments.back(), parent}));
}

// The others explain such posts as a mixture, and keep both topics.
TEST(Merging, TwoStoriesThatBecomeOneAreMerged) {
  for (const char* model : {"stories", "btm", "wntm", "nmf"}) {
    Rig rig(model);
    Writer writer(11);
    rig.Feed(writer.Mix(3000, 100, 5, 1));
    for (int i = 0; i < 30; ++i) rig.Feed({{writer.Story(0), writer.Story(0, 8)}});
    const TopicId one = rig.Infer(writer.Story(0)).at(0).topic;
    const TopicId other = rig.Infer(writer.Story(0, 8)).at(0).topic;
    ASSERT_NE(one, other);
    for (int i = 0; i < 200; ++i) rig.Feed({{writer.Story(0) + writer.Story(0, 8)}});
    EXPECT_THAT(rig.outcome().lineage,
                Contains(testing::AnyOf(Lineage{Lineage::Kind::kMerged, one, other},
                                        Lineage{Lineage::Kind::kMerged, other, one})))
        << model;
    EXPECT_GE(rig.TopicOf(0).value().posts, 260U) << model;
  }
}

TEST(Lda, SplitsATopicWhoseWordsChangeAbruptly) {
  Rig rig("lda");
  Writer writer(3);
  const auto tell = [&](int story, int posts) {
    for (int i = 0; i < posts; ++i) {
      rig.Feed(writer.Mix(30, 100, 5, 5));
      rig.Feed({{"harbour docks pier " + writer.Story(story)}});
    }
  };
  tell(0, 300);
  EXPECT_EQ(rig.Count(Lineage::Kind::kSplit), 0U);
  const TopicId before = rig.outcome().assignments.back();
  tell(1, 200);

  const TopicId after = rig.Infer(writer.Story(1)).at(0).topic;
  EXPECT_THAT(rig.outcome().lineage, Contains(Lineage{Lineage::Kind::kSplit, after, before}));
  EXPECT_EQ(rig.outcome().assignments.back(), after);
  EXPECT_EQ(rig.Infer(writer.Story(0)).at(0).topic, before);
}

// Each theme has 300 words, so two of its posts seldom share one.
double PurityOnBroadThemes(std::string_view model) {
  constexpr int kThemes = 4;
  constexpr int kPosts = 1600;
  Rig rig(model, {.topics = kThemes});
  Writer writer(4);
  for (int i = 0; i < kPosts; ++i) {
    std::string text = writer.Chatter(2);
    for (int j = 0; j < 5; ++j) text += Word(500'000 + i % kThemes * 300 + writer.Below(300)) + ' ';
    rig.Feed({{text}});
  }
  std::map<TopicId, std::array<int, kThemes>> counts;
  for (int i = kPosts / 2; i < kPosts; ++i) ++counts[rig.outcome().assignments[i]][i % kThemes];
  double pure = 0;
  for (const auto& [topic, themes] : counts) pure += std::ranges::max(themes);
  return pure / (kPosts / 2.0);
}

TEST(Ibtm, RevisitsFindBroadThemesThatOnePassMisses) {
  const double purity = PurityOnBroadThemes("ibtm");
  EXPECT_GT(purity, 0.9);
  EXPECT_GT(purity, PurityOnBroadThemes("btm") + 0.2);
}

TEST(Bbtm, ListsWhatIsBurstingAndNotWhatIsAlwaysThere) {
  Rig rig("bbtm");
  Writer writer(5);
  rig.Feed(writer.Mix(10'000, 20, 1), minutes{1});
  for (int i = 0; i < 40; ++i) {
    rig.Feed(writer.Mix(10, 20, 1), minutes{1});
    rig.Feed({{writer.Story(1), i % 2 == 0 ? writer.Story(2) : ""}}, minutes{1});
  }
  EXPECT_FALSE(rig.TopicOf(0));
  ASSERT_EQ(rig.Topics().size(), 2U);
  EXPECT_EQ(rig.Topics()[0], rig.TopicOf(1));
  EXPECT_EQ(rig.Topics()[1], rig.TopicOf(2));

  rig.Feed(writer.Mix(6000, 20, 1), minutes{1});
  EXPECT_THAT(rig.Topics(), testing::IsEmpty());
}

TEST(Bbtm, ABackfillDoesNotBurst) {
  for (const bool backfill : {false, true}) {
    Rig rig("bbtm");
    Writer writer(5);
    rig.Feed(writer.Mix(2000, 0, 1));
    rig.set_backfill(backfill);
    rig.Feed(writer.Mix(200, 20, 1));
    EXPECT_EQ(rig.TopicOf(0).has_value(), !backfill);
  }
}

TEST(Factorisation, OnlyRlsiHasNegativeWeights) {
  const auto least_count = [](std::string_view model) {
    Rig rig(model);
    Writer writer(8);
    rig.Feed(writer.Mix(100, 100, 2));
    for (int i = 0; i < 20; ++i) rig.Feed({{writer.Story(0) + writer.Story(1)}});
    proto::TopicModel saved;
    EXPECT_TRUE(saved.ParseFromString(rig.model().Save()));
    return std::ranges::min(saved.table().cell_count());
  };
  EXPECT_GT(least_count("nmf"), 0);
  EXPECT_LT(least_count("rlsi"), 0);
}

class Mixtures : public testing::TestWithParam<std::string> {};

TEST_P(Mixtures, ATextOnTwoThemesHasBoth) {
  Rig rig(GetParam());
  Writer writer(6);
  rig.Feed(writer.Mix(600, 100, 3));
  const std::vector<TopicWeight> found = rig.Infer(writer.Story(0) + writer.Story(1));
  ASSERT_EQ(found.size(), 2U);
  EXPECT_THAT((std::array{found[0].topic, found[1].topic}),
              testing::UnorderedElementsAre(rig.TopicOf(0).value().id, rig.TopicOf(1).value().id));
  EXPECT_GT(found[1].weight, 0.25);
}

TEST_P(Mixtures, KeepsToItsTopicCount) {
  Rig rig(GetParam(), {.topics = 5});
  rig.Feed(Writer(7).Mix(1000, 100, 12));
  EXPECT_EQ(rig.model().Gauges().at(0).size, 5U);
  EXPECT_THAT(rig.Topics().size(), testing::AnyOf(4, 5));  // One may be a catch-all of the rest.

  const Status fewer = rig.NewModel({.topics = 4}).value()->Restore(rig.model().Save());
  ASSERT_FALSE(fewer.ok());
  EXPECT_EQ(fewer.error().code, Code::kInvalidConfig);
  EXPECT_THAT(fewer.error().message, testing::HasSubstr("topics"));
  EXPECT_TRUE(rig.NewModel({.topics = 6}).value()->Restore(rig.model().Save()).ok());
  EXPECT_THAT(rig.NewModel({.topics = 0}).error().message, testing::HasSubstr("topics"));
  EXPECT_TRUE(rig.NewModel({.topics = 1000}).ok());
}

INSTANTIATE_TEST_SUITE_P(All, Mixtures, testing::ValuesIn(ModelsExcept({"bbtm", "stories"})),
                         ModelName);

}  // namespace
}  // namespace groundswell::topics
