// What every model in the registry owes its caller.

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "topics/feed.h"
#include "topics/rig.h"

namespace groundswell::topics {
namespace {

using std::chrono::hours;
using std::chrono::minutes;
using testing::Contains;
using testing::IsEmpty;

constexpr int kLeadIn = 4000;  // Posts from which a model of bursts learns what is usual.

class ModelContract : public testing::TestWithParam<std::string> {
 protected:
  // Story 0 takes a fifth of the feed.
  void BreakStory(Rig& rig) { rig.Feed(writer_.Mix(400, 20, 1)); }

  Writer writer_{7};
};

void ExpectWellFormed(const Topic& topic, Time now) {
  ASSERT_THAT(topic.terms, testing::Not(IsEmpty()));
  double weights = 0;
  for (const WeightedTerm& term : topic.terms) {
    EXPECT_GT(term.weight, 0);
    weights += term.weight;
  }
  EXPECT_LE(weights, 1.0001);
  EXPECT_TRUE(topic.share >= 0 && topic.share <= 1) << topic.share;
  EXPECT_GE(topic.posts, 2U);
  EXPECT_LE(topic.born, topic.last_post);
  EXPECT_LE(topic.last_post, now);
}

TEST_P(ModelContract, FindsAPlantedTopic) {
  Rig rig(GetParam());
  rig.Feed(writer_.Mix(kLeadIn, 0, 1));
  BreakStory(rig);

  const std::optional<Topic> topic = rig.TopicOf(0);
  ASSERT_TRUE(topic);
  EXPECT_EQ(topic, rig.Topics().front());
  for (std::size_t i = 0; i < 4; ++i) EXPECT_TRUE(rig.IsOfStory(topic->terms.at(i).term, 0));
  EXPECT_EQ(topic->id.value % TopicIds::kLanes, FindModel(GetParam())->lane);
  for (const Topic& listed : rig.Topics()) ExpectWellFormed(listed, rig.now());

  std::vector<PostSeq> cited;
  rig.model().CitePosts(cited);
  ASSERT_GE(topic->examples.size(), 3U);
  for (const PostSeq example : topic->examples) {
    EXPECT_THAT(cited, Contains(example));
    EXPECT_EQ(rig.Infer(rig.Text(example)).at(0).topic, topic->id);
  }

  rig.Feed({{writer_.Story(0)}});
  EXPECT_EQ(rig.outcome().assignments.size(), kLeadIn + 401U);
  EXPECT_EQ(rig.outcome().assignments.back(), topic->id);
}

TEST_P(ModelContract, InfersWithoutLearning) {
  Rig rig(GetParam());
  rig.Feed(writer_.Mix(kLeadIn, 0, 1));
  BreakStory(rig);
  const std::string before = rig.model().Save();

  const std::vector<TopicWeight> found = rig.Infer(writer_.Story(0));
  ASSERT_FALSE(found.empty());
  EXPECT_EQ(found[0].topic, rig.TopicOf(0).value().id);
  double total = 0;
  for (const TopicWeight& each : found) total += each.weight;
  EXPECT_LE(total, 1.0001);
  EXPECT_THAT(rig.Infer(""), IsEmpty());
  EXPECT_THAT(rig.model().Topics(0), IsEmpty());
  EXPECT_EQ(rig.model().Topics(1).size(), 1U);
  EXPECT_EQ(rig.model().Save(), before);
}

TEST_P(ModelContract, StaysQuietOnNoise) {
  Rig rig(GetParam());
  for (int i = 0; i < 2000; ++i) rig.Feed({{writer_.NewWords(6)}});
  EXPECT_THAT(rig.Topics(), IsEmpty());
  EXPECT_THAT(rig.outcome().lineage, IsEmpty());

  Rig chatter(GetParam());
  chatter.Feed(writer_.Mix(kLeadIn, 0, 1));
  for (const Topic& topic : chatter.Topics()) EXPECT_LT(topic.share, 0.25);
}

// The tables are small and time passes fast, so that every kind of upkeep happens on the way.
TEST_P(ModelContract, RestartAtAnySliceChangesNothing) {
  const RigOptions small{.topics = 6, .memory_bytes = 768U << 10, .vocabulary = 4096};
  Rig steady(GetParam(), small);
  Rig restarted(GetParam(), small);
  bool listed = false;
  for (int step = 0; step < 300; ++step) {
    const auto texts = writer_.Mix(50, step % 40 < 25 ? 0 : 30, 2, step / 40);
    restarted.Restart();
    steady.Feed(texts, minutes{1});
    restarted.Feed(texts, minutes{1});
    ASSERT_EQ(restarted.Topics(), steady.Topics()) << "step " << step;
    listed = listed || !steady.Topics().empty();
  }
  EXPECT_TRUE(listed);  // Two silent models would also agree.
  EXPECT_EQ(restarted.outcome().assignments, steady.outcome().assignments);
  EXPECT_EQ(restarted.outcome().lineage, steady.outcome().lineage);
}

TEST_P(ModelContract, SurvivesEmptySlicesAndOddPosts) {
  Rig rig(GetParam());
  Outcome nothing;
  rig.model().Learn({.time = rig.now()}, nothing);
  rig.model().ForgetTerms({}, nothing);
  EXPECT_THAT(nothing.assignments, IsEmpty());
  EXPECT_THAT(rig.Topics(), IsEmpty());
  rig.Restart();

  rig.Feed({{"", "the and of", "https://example.org"}});
  EXPECT_THAT(rig.outcome().assignments, testing::ElementsAre(kNoTopic, kNoTopic, kNoTopic));
  for (int i = 0; i < 20; ++i) rig.Feed({{Word(i % 2), writer_.Chatter(1000)}});
  rig.Wait(hours{24 * 365 * 40});
  rig.Feed(writer_.Mix(kLeadIn, 0, 1));
  BreakStory(rig);
  EXPECT_TRUE(rig.TopicOf(0));
  for (const Topic& topic : rig.Topics()) ExpectWellFormed(topic, rig.now());
}

TEST_P(ModelContract, HoldsItsCapsUnderEndlessNewWords) {
  const RigOptions small{.memory_bytes = 1U << 20, .vocabulary = 1U << 14};
  Rig rig(GetParam(), small);
  for (int i = 0; i < 10'000; ++i) {
    rig.Feed({{writer_.NewWords(6)}});
    if (i % 100 != 0) continue;
    ASSERT_THAT(rig.model().Gauges(), testing::Not(IsEmpty()));
    for (const Gauge& gauge : rig.model().Gauges()) ASSERT_LE(gauge.size, gauge.cap) << gauge.name;
  }
  EXPECT_LT(rig.model().Save().size(), small.memory_bytes);
  BreakStory(rig);
  EXPECT_TRUE(rig.TopicOf(0));
}

TEST_P(ModelContract, ShowsNoTermThatItWasToldToForget) {
  Rig rig(GetParam());
  rig.Feed(writer_.Mix(kLeadIn, 0, 1));
  BreakStory(rig);
  const TermId forgotten = rig.TopicOf(0).value().terms[0].term;
  Outcome outcome;
  rig.model().ForgetTerms({&forgotten, 1}, outcome);
  rig.Feed(writer_.Mix(200, 0, 1));
  for (const Topic& topic : rig.Topics()) {
    EXPECT_EQ(std::ranges::count(topic.terms, forgotten, &WeightedTerm::term), 0);
  }
}

TEST_P(ModelContract, RejectsDamagedBytes) {
  Rig rig(GetParam(), {.memory_bytes = 1U << 20, .vocabulary = 4096});
  rig.Feed(writer_.Mix(300, 20, 2));
  const std::string bytes = rig.model().Save();
  for (const std::string& damaged :
       {std::string("not a checkpoint"), bytes.substr(0, bytes.size() - 1)}) {
    const Status status = rig.Load(damaged);
    ASSERT_FALSE(status.ok());
    EXPECT_EQ(status.error().code, Code::kDamaged);
  }
  // The store's checksum catches a changed byte. One that got past it must still not be followed
  // out of bounds.
  int rejected = 0;
  for (int i = 0; i < 300; ++i) {
    std::string changed = bytes;
    changed[writer_.Below(static_cast<int>(bytes.size()))] ^= static_cast<char>(1 << i % 8);
    rejected += rig.Load(changed).ok() ? 0 : 1;
  }
  EXPECT_GT(rejected, 0);
}

TEST_P(ModelContract, RefusesTooLittleMemoryByName) {
  const auto refused = Rig(GetParam()).NewModel({.memory_bytes = 1000});
  ASSERT_FALSE(refused.ok());
  EXPECT_EQ(refused.error().code, Code::kInvalidConfig);
  EXPECT_THAT(refused.error().message, testing::HasSubstr("memory"));
}

INSTANTIATE_TEST_SUITE_P(All, ModelContract, testing::ValuesIn(ModelsExcept({})), ModelName);

TEST(Registry, NamesAndLanesAreDistinct) {
  std::set<std::uint64_t> lanes;
  for (const ModelFactory& factory : RegisteredModels()) {
    EXPECT_EQ(FindModel(factory.name), &factory);
    EXPECT_TRUE(factory.lane > 0 && factory.lane < TopicIds::kLanes - 1) << factory.name;
    EXPECT_TRUE(lanes.insert(factory.lane).second) << factory.name;
  }
  EXPECT_EQ(FindModel("word2vec"), nullptr);
}

}  // namespace
}  // namespace groundswell::topics
