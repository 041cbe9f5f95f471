#include "topics/shared/word_topic_table.h"

#include <gtest/gtest.h>

#include "text/tokenizer.h"
#include "topics/feed.h"
#include "topics/shared/post_fit.h"

namespace groundswell::topics {
namespace {

using std::chrono::hours;
using std::chrono::minutes;

class Table : public testing::Test {
 protected:
  Query Look(const std::string& text) {
    std::vector<TermId> terms;
    vocabulary_.AddPost(text, text::Tokenize(text), terms);
    Query query;
    table_.Look(terms, query);
    return query;
  }

  void Add(Slot slot, const std::string& text, int times = 1) {
    Query query = Look(text);
    for (int i = 0; i < times; ++i) table_.Add(query, slot, 1, kWholePost);
  }

  float Count(Slot slot, const std::string& word) {
    PerTerm counts{};
    table_.Read(Look(word), slot, counts);
    return counts[0];
  }

  text::Vocabulary vocabulary_{4096};
  Fading fading_{{.time = hours{1}, .min_posts = 10, .max_posts = 1000}};
  WordTopicTable table_{{.words = 1024, .slots = 64}, vocabulary_, fading_};
};

TEST_F(Table, AHalfLifeIsHeldBetweenTwoCountsOfPosts) {
  fading_.Advance(Time{minutes{30}}, 100);
  EXPECT_DOUBLE_EQ(fading_.age(), 0.5);
  fading_.Advance(Time{minutes{30}}, 500);
  EXPECT_DOUBLE_EQ(fading_.age(), 1);
  fading_.Advance(Time{hours{1'000'000}}, 5);
  EXPECT_DOUBLE_EQ(fading_.age(), 1.5);
}

TEST_F(Table, CountsHalveEachHalfLifeWithOrWithoutASweep) {
  const Slot slot = table_.Open();
  Add(slot, "harbour", 8);
  fading_.Advance(Time{hours{2}}, 100);
  Add(slot, "harbour");
  EXPECT_FLOAT_EQ(Count(slot, "harbour"), 3);
  table_.Sweep(fading_.Rebase());
  EXPECT_FLOAT_EQ(Count(slot, "harbour"), 3);
  EXPECT_FLOAT_EQ(table_.Posts(slot), 3);
}

TEST_F(Table, NearestGivesCosinesAndTellsCandidatesApart) {
  const Slot seated = table_.Open();
  const Slot candidate = table_.Open();
  table_.Seat(seated);
  Add(seated, "harbour explosion", 3);
  Add(candidate, "harbour festival");
  const Shortlist near = table_.Nearest(Look("harbour explosion"), {});
  ASSERT_EQ(near.size, 1U);
  EXPECT_EQ(near.topics[0].slot, seated);
  EXPECT_NEAR(near.topics[0].cosine, 1, 0.2);  // The idf has moved since the length was taken.
  EXPECT_EQ(near.candidate.slot, candidate);
  EXPECT_NEAR(near.candidate.cosine, 0.5, 0.15);
}

TEST_F(Table, AReusedSlotStartsEmpty) {
  const Slot slot = table_.Open();
  Add(slot, "harbour");
  table_.Close(slot);
  EXPECT_EQ(table_.Nearest(Look("harbour"), {}).candidate.slot, kNoSlot);
  EXPECT_NE(table_.Open(), slot);
  table_.Sweep(1);
  EXPECT_EQ(table_.Open(), slot);
  EXPECT_EQ(Count(slot, "harbour"), 0);
  EXPECT_EQ(table_.words(), 0U);
}

TEST_F(Table, AFullTableForgetsItsLightestWords) {
  const Slot slot = table_.Open();
  Add(slot, "harbour", 5);
  for (int word = 0; table_.HasRoom(); ++word) Add(slot, Word(word));
  table_.Sweep(1);
  EXPECT_TRUE(table_.HasRoom());
  EXPECT_EQ(Count(slot, "harbour"), 5);
}

TEST_F(Table, ALateWordRisesToTheTopOfALongList) {
  const Slot slot = table_.Open();
  for (int word = 0; word < 300; ++word) Add(slot, Word(word), 2);
  for (int i = 0; i < 3; ++i) Add(slot, "harbour");
  TopWords profile;
  table_.Describe(slot, profile);
  EXPECT_EQ(profile.words.size, WordTopicTable::kKeywords);
  EXPECT_EQ(vocabulary_.Spelling(profile.words.terms[0]), "harbour");
  EXPECT_EQ(profile.counts[0], 3);
}

TEST_F(Table, OverlapNeedsASecondWordInCommon) {
  const Slot slot = table_.Open();
  Add(slot, "harbour explosion", 10);
  Query one = Look("harbour festival");
  Query two = Look("harbour explosion smoke");
  EXPECT_EQ(table_.Add(one, slot, 1, kWholePost), 0);
  EXPECT_GT(table_.Add(two, slot, 1, kWholePost), 2);
}

}  // namespace
}  // namespace groundswell::topics
