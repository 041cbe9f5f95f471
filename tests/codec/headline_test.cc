#include "codec/headline.h"

#include <gmock/gmock.h>

#include "text/clues.h"

namespace groundswell::codec {
namespace {

std::vector<Example> Posts(const std::vector<std::string>& texts) {
  std::vector<Example> posts(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) posts[i].text = texts[i];
  return posts;
}

std::string Headline(const std::vector<std::string>& texts) {
  const std::vector<std::string> terms = {"harbour", "explosion", "warehouse"};
  return MakeHeadline(Posts(texts), terms);
}

TEST(Headline, IsTheSentenceThatReportsTheNews) {
  EXPECT_EQ(
      Headline({"Did I just hear an explosion at the harbour?",
                "RT @citydesk: Wow. Just wow. An explosion has destroyed a harbour warehouse, "
                "crews say. https://example.org/a"}),
      "An explosion has destroyed a harbour warehouse, crews say.");
}

TEST(Headline, IsOneLineOfAtMost140CharactersCutBetweenWords) {
  std::string text = "Explosion at the harbour";
  for (int i = 0; i < 60; ++i) text += "\tand smoke";
  const std::string headline = Headline({text});
  EXPECT_THAT(headline, testing::MatchesRegex("Explosion at the harbour( and| smoke)+…"));
  EXPECT_LE(headline.size(), 142);  // The ellipsis is three bytes.
}

TEST(Headline, OfPostsThatAreOnlyALinkIsTheLink) {
  EXPECT_EQ(Headline({"https://example.org/a"}), "https://example.org/a");
  EXPECT_EQ(Headline({}), "");
}

TEST(Links, AreTheStorysOwnFirstAndThenTheMostShared) {
  const auto posts = Posts({"https://example.org/a https://example.org/b",
                            "https://example.org/b?utm_source=x https://example.org/c"});
  const Clue own = text::ClueOfLink("https://example.org/c");
  EXPECT_THAT(FindLinks(posts, {&own, 1}),
              testing::ElementsAre("https://example.org/c", "https://example.org/b",
                                   "https://example.org/a"));
}

}  // namespace
}  // namespace groundswell::codec
