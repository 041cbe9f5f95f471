#include "text/vocabulary.h"

#include <gmock/gmock.h>

#include "text/clues.h"
#include "text/fold.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

using testing::ElementsAre;

std::vector<std::string> Add(Vocabulary& vocabulary, const std::string& text) {
  const std::vector<Token> tokens = Tokenize(text);
  if (vocabulary.room() < tokens.size()) vocabulary.Evict();
  std::vector<TermId> terms;
  vocabulary.AddPost(text, tokens, terms);
  std::vector<std::string> spellings;
  spellings.reserve(terms.size());
  for (const TermId term : terms) spellings.emplace_back(vocabulary.Spelling(term));
  return spellings;
}

TEST(Vocabulary, GivesEachTellingWordOnce) {
  Vocabulary vocabulary(1024);
  EXPECT_THAT(Add(vocabulary, "@pat the fire, the fire at a mill 🔥 https://t.co/x"),
              ElementsAre("fire", "mill"));
}

TEST(Vocabulary, ShowsTheCommonestSpelling) {
  Vocabulary vocabulary(1024);
  for (const char* text : {"FUSSBALL goooal #boston", "Fußball goal Boston", "Fußball goal Boston",
                           "Fußball goal Boston"})
    Add(vocabulary, text);
  EXPECT_THAT(Add(vocabulary, "fussball GOALLL #Boston"), ElementsAre("Fußball", "goal", "Boston"));
}

TEST(Vocabulary, ExcludesWholeWordsForAsLongAsAsked) {
  Vocabulary vocabulary(1024);
  Add(vocabulary, "art");
  for (const char* word : {"Art", "unseen", "#art"}) vocabulary.Exclude(word);
  EXPECT_THAT(Add(vocabulary, "art party unseen #ART"), ElementsAre("party"));
  vocabulary.Readmit("Art");
  EXPECT_THAT(Add(vocabulary, "art party"), ElementsAre("party"));
  vocabulary.Readmit("#art");
  EXPECT_THAT(Add(vocabulary, "art the"), ElementsAre("art"));
}

TEST(Vocabulary, StemmingJoinsFormsAndShowsARealWord) {
  Vocabulary vocabulary(1024, Stemmer::Create("english").value());
  for (const char* text : {"evacuated", "evacuation", "evacuation", "evacuation"})
    Add(vocabulary, text);
  EXPECT_THAT(Add(vocabulary, "evacuating evacuations willing was"),
              ElementsAre("evacuation", "willing"));
  EXPECT_THAT(Stemmer::Create("klingon").error().message, testing::HasSubstr("english"));
}

TEST(Vocabulary, EndlessNewWordsPushOutOnlyTheRareAndOld) {
  Vocabulary vocabulary(1024);
  for (int i = 0; i < 5; ++i) Add(vocabulary, "steady");
  for (int i = 0; i < 20'000; ++i) {
    const std::string word = "w" + std::to_string(i);
    ASSERT_THAT(Add(vocabulary, word), ElementsAre(word));
    ASSERT_TRUE(i < 200 || vocabulary.Find(HashFolded("w" + std::to_string(i - 200))));
    ASSERT_LE(vocabulary.size(), vocabulary.capacity());
  }
  EXPECT_TRUE(vocabulary.Find(HashFolded("steady")));
  EXPECT_FALSE(vocabulary.Find(HashFolded("w0")));
}

TEST(Vocabulary, ARestoredOneGoesOnTheSame) {
  Vocabulary steady(1024);
  const auto add = [](Vocabulary& vocabulary, int from) {
    for (int i = from; i < from + 3000; ++i)
      Add(vocabulary, "w" + std::to_string(i) + " v" + std::to_string(i % 97));
  };
  add(steady, 0);
  Vocabulary restored(1024);
  ASSERT_TRUE(restored.Restore(steady.Save()).ok());
  add(steady, 3000);
  add(restored, 3000);
  EXPECT_EQ(restored.Save(), steady.Save());
  EXPECT_FALSE(Vocabulary(1024).Restore(steady.Save().substr(0, 500)).ok());
}

TEST(Vocabulary, NamesArePairsOfCapitalisedTermsThatAreNotMuted) {
  Vocabulary vocabulary(Vocabulary::kMinCapacity);
  const auto names = [&vocabulary](std::string_view text) {
    std::vector<TermId> terms;
    std::vector<Clue> clues;
    const std::vector<Token> tokens = Tokenize(text);
    vocabulary.AddPost(text, tokens, terms);
    vocabulary.AppendNames(text, clues);
    return clues;
  };
  const std::vector name = {ClueOfName(ClueOfWord("harbour"), ClueOfWord("trust"))};
  EXPECT_EQ(names("The Harbour Trust closes"), name);
  EXPECT_EQ(names("HARBOUR TRUSTS, Again"), name);
  EXPECT_TRUE(names("harbour trust, the Harbour. Trust me").empty());
  vocabulary.Exclude("trust");
  EXPECT_TRUE(names("The Harbour Trust closes").empty());
}

}  // namespace
}  // namespace groundswell::text
