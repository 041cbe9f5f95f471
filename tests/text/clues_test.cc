#include "text/clues.h"

#include <gmock/gmock.h>

#include "text/style.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

std::vector<Clue> MoreClues(std::string_view text) {
  std::vector<Clue> clues;
  AppendMoreClues(text, Tokenize(text), clues);
  return clues;
}

TEST(Clues, FormsOfAWordAreOneAndNumbersStayApart) {
  EXPECT_EQ(ClueOfWord("Evacuated"), ClueOfWord("evacuation"));
  EXPECT_EQ(ClueOfWord("tanks"), ClueOfWord("#Tank"));
  EXPECT_EQ(ClueOfWord("эвакуация"), ClueOfWord("эвакуации"));
  EXPECT_NE(ClueOfWord("harbour"), ClueOfWord("harvest"));
  EXPECT_NE(ClueOfWord("100000001"), ClueOfWord("100000002"));
}

TEST(Clues, ALinkIsTheSameHoweverItWasShared) {
  const Clue link = ClueOfLink("https://example.org/a?id=7");
  EXPECT_TRUE(link.is_link());
  EXPECT_EQ(ClueOfLink("http://www.example.org/a?id=7&utm_source=feed#top"), link);
  EXPECT_NE(ClueOfLink("https://example.org/a?id=8"), link);
}

TEST(Clues, TagsGiveTheirPartsAndCutLinksNothing) {
  EXPECT_THAT(MoreClues("#HarbourFire #smoke"),
              testing::ElementsAre(ClueOfWord("harbour"), ClueOfWord("fire")));
  EXPECT_THAT(MoreClues("read this https://example.or…"), testing::IsEmpty());
}

TEST(Style, TellsChatFromAReportInSeveralScripts) {
  const auto style = [](std::string_view text) { return StyleOf(text, Tokenize(text)); };
  for (const char* chat : {"did I hear that right?", "я правильно понял?", "أنا سمعت ذلك؟"}) {
    EXPECT_TRUE(style(chat).Has(Style::kFirstPerson)) << chat;
    EXPECT_TRUE(style(chat).Has(Style::kQuestion)) << chat;
  }
  const Style report = style("Fire closes 12 docks https://example.org/a?b");
  EXPECT_TRUE(report.Has(Style::kLink) && report.Has(Style::kNumber));
  EXPECT_FALSE(report.Has(Style::kFirstPerson) || report.Has(Style::kQuestion));
}

TEST(Style, CueWordsMarkReportsAndOpinionsAndNoSubjectDoes) {
  const auto style = [](std::string_view text) { return StyleOf(text, Tokenize(text)); };
  for (const char* report : {"Officials CONFIRM it", "según la policía", "Срочно: пожар"})
    EXPECT_EQ(style(report).marks & (Style::kReporting | Style::kChatty), Style::kReporting);
  for (const char* opinion : {"maybe not lol", "creo que no", "думаю нет"})
    EXPECT_EQ(style(opinion).marks & (Style::kReporting | Style::kChatty), Style::kChatty);
  EXPECT_EQ(style("earthquake kills dozens").marks, 0);
  EXPECT_EQ(style("Big $ACME News #Today @desk"),
            (Style{.marks = Style::kTagged, .tokens = 5, .capitalised = 2, .tags = 3}));
}

}  // namespace
}  // namespace groundswell::text
