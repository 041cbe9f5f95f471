// What the engine relies on besides alerts: the detector's stories are listed like any topics.
#include <gmock/gmock.h>

#include "detect/feed.h"

namespace groundswell::detect {
namespace {

using testing::Contains;
using testing::IsEmpty;

class DetectorContract : public testing::Test {
 protected:
  void SetUp() override {
    feed_.Chatter(4000);
    feed_.Tell(HarbourFire(), 80, 4);
  }

  Feed feed_{{}};
};

TEST_F(DetectorContract, ListsAStoryWithExamplesThatItCites) {
  const Topic topic = feed_.model().Topics(10).at(0);
  EXPECT_EQ(topic.id, feed_.Alerts().at(0).burst.topic);
  EXPECT_TRUE(topic.share > 0 && topic.share <= 1) << topic.share;
  EXPECT_LE(topic.born, topic.last_post);
  double weights = 0;
  for (const WeightedTerm& term : topic.terms) weights += term.weight;
  EXPECT_TRUE(weights > 0 && weights <= 1.0001) << weights;

  std::vector<PostSeq> cited;
  feed_.model().CitePosts(cited);
  ASSERT_GE(topic.examples.size(), 3U);
  for (const PostSeq example : topic.examples) EXPECT_THAT(cited, Contains(example));
  EXPECT_THAT(feed_.model().Topics(0), IsEmpty());
}

TEST_F(DetectorContract, InfersWithoutLearning) {
  const std::string before = feed_.model().Save();
  const std::vector<TermId> terms = {*feed_.TermOf("explosion"), *feed_.TermOf("harbour"),
                                     *feed_.TermOf("smoke")};
  const TopicWeight found = feed_.model().Infer(terms).at(0);
  EXPECT_EQ(found.topic, feed_.Alerts().at(0).burst.topic);
  EXPECT_LE(found.weight, 1);
  EXPECT_THAT(feed_.model().Infer({}), IsEmpty());
  EXPECT_EQ(feed_.model().Save(), before);
}

TEST_F(DetectorContract, ShowsNoTermThatItWasToldToForget) {
  const TermId forgotten = feed_.model().Topics(1).at(0).terms.at(0).term;
  Outcome outcome;
  feed_.model().ForgetTerms({&forgotten, 1}, outcome);
  feed_.Chatter(20);
  const Topic topic = feed_.model().Topics(1).at(0);
  EXPECT_EQ(std::ranges::count(topic.terms, forgotten, &WeightedTerm::term), 0);
}

TEST_F(DetectorContract, FollowsNoChangedByteOutOfBounds) {
  const std::string bytes = feed_.model().Save();
  int rejected = 0;
  for (int i = 0; i < 300; ++i) {
    std::string changed = bytes;
    // Most of the bytes are counts, of which any value is valid.
    const auto at = static_cast<std::size_t>(feed_.Chance() * (i % 2 == 0 ? bytes.size() : 64));
    changed[at] ^= static_cast<char>(1 << i % 8);
    rejected += feed_.NewModel({})->Restore(changed).ok() ? 0 : 1;
  }
  EXPECT_GT(rejected, 0);
}

}  // namespace
}  // namespace groundswell::detect
