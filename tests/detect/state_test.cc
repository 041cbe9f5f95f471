#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::SizeIs;

// Stories, a rise, deletes, a surge and vocabulary evictions, over several hours.
void PlayEverything(Feed& feed) {
  feed.Chatter(1500);
  const auto story = feed.Tell(HarbourFire(), 40, 20);
  feed.Erase(Erasure::Of::kPost, story.back().id);
  feed.Tell(HarbourFire(), 100, 1);
  for (const auto& post : feed.Tell(MinisterResigns(), 10, 3)) {
    feed.Erase(Erasure::Of::kAuthor, post.author);
  }
  feed.gap /= 20;
  feed.Chatter(400);
  feed.gap *= 20;
  feed.Chatter(1500);
}

class AtAnyBudget : public testing::TestWithParam<DetectorOptions> {};

TEST_P(AtAnyBudget, RestartsChangeNothing) {
  const Feed::Options options{.gap = 10s, .vocabulary = 2048, .model = GetParam()};
  Feed steady(options);
  Feed restarted(options);
  restarted.restart_every = 7;
  PlayEverything(steady);
  PlayEverything(restarted);

  EXPECT_GE(steady.Events().size(), 4);
  EXPECT_EQ(restarted.Events(), steady.Events());
  EXPECT_TRUE(restarted.model().Save() == steady.model().Save());
}

TEST_P(AtAnyBudget, EndlessNewWordsStayUnderTheCapsAndAStoryIsStillFound) {
  Feed feed({.vocabulary = 4096, .model = GetParam()});
  int next = 0;
  const auto novelty = [&] { feed.Post(feed.SmallTalk(4) + " new" + std::to_string(next++)); };
  feed.Mix(30'000, 0, novelty);
  const std::size_t flukes = feed.Alerts().size();
  EXPECT_LE(flukes, 1);
  for (int i = 0; i < 30; ++i) {
    feed.Tell(HarbourFire(), 1, 0);
    feed.Mix(5, 0, novelty);
  }

  ASSERT_THAT(feed.Alerts(), SizeIs(flukes + 1));
  EXPECT_THAT(feed.Alerts().back().words, Contains("harbour"));
  for (const Gauge& gauge : feed.model().Gauges()) EXPECT_LE(gauge.size, gauge.cap) << gauge.name;
  EXPECT_LT(feed.model().Save().size(), GetParam().memory_bytes);
}

INSTANTIATE_TEST_SUITE_P(
    State, AtAnyBudget,
    testing::Values(DetectorOptions{}, DetectorOptions{.memory_bytes = 128 << 10},
                    DetectorOptions{.memory_bytes = 128 << 10, .watch = true}));

TEST(State, TheQuietestStoryMakesRoomForANewOne) {
  Feed feed({.model = {.memory_bytes = 128 << 10}});
  feed.Chatter(5000);
  const auto gauges = feed.model().Gauges();
  const std::size_t cap = std::ranges::find(gauges, "stories", &Gauge::name)->cap;
  for (std::size_t story = 0; story <= cap; ++story) {
    const std::string mark = std::to_string(story);
    feed.Tell({{mark + "star", mark + "moon", mark + "comet"}, {"the"}}, 30, 4);
  }
  ASSERT_THAT(feed.Alerts(), SizeIs(cap + 1));
  EXPECT_THAT(feed.model().Active(), SizeIs(cap));
  EXPECT_EQ(feed.Events(AlertState::kResolved).at(0).burst.topic, feed.Alerts()[0].burst.topic);
}

TEST(State, CitesEveryPostThatItShows) {
  Feed feed({});
  feed.Chatter(3000);
  feed.Tell(HarbourFire(), 400, 50);
  std::vector<PostSeq> cited;
  feed.model().CitePosts(cited);
  const Burst burst = feed.model().Active().at(0);
  for (const PostSeq post : burst.earliest) EXPECT_THAT(cited, Contains(post));
  for (const PostSeq post : burst.typical) EXPECT_THAT(cited, Contains(post));
}

TEST(State, IsCarriedOverToASmallerBudget) {
  Feed feed({});
  feed.Chatter(5000);
  feed.Tell(HarbourFire(), 100, 5);
  auto small = feed.NewModel({.memory_bytes = 128 << 10});
  ASSERT_TRUE(small->Restore(feed.model().Save()).ok());
  EXPECT_EQ(small->Active(), feed.model().Active());
}

TEST(State, CutBytesAreDamaged) {
  Feed feed({});
  feed.Chatter(300);
  feed.Tell(HarbourFire(), 20, 1);
  const std::string bytes = feed.model().Save();
  for (std::size_t cut = 1; cut <= bytes.size(); cut += 1 + cut / 8) {
    const Status status = feed.NewModel({})->Restore(bytes.substr(0, bytes.size() - cut));
    ASSERT_FALSE(status.ok());
    EXPECT_EQ(status.error().code, Code::kDamaged);
  }
}

TEST(State, TooLittleMemoryIsRefused) {
  text::Vocabulary vocabulary(text::Vocabulary::kMinCapacity);
  TopicIds ids;
  const auto model = CreateDetector({.memory_bytes = 1000}, {vocabulary, ids});
  ASSERT_FALSE(model.ok());
  EXPECT_EQ(model.error().code, Code::kInvalidConfig);
}

}  // namespace
}  // namespace groundswell::detect
