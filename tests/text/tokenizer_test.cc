#include "text/tokenizer.h"

#include <gmock/gmock.h>
#include <unicode/unistr.h>

#include <random>
#include <span>

#include "core/hash.h"
#include "text/fold.h"
#include "text/one_line.h"
#include "text/sentences.h"

namespace groundswell::text {
namespace {

using testing::Contains;
using testing::ElementsAre;

std::vector<std::string> Spellings(std::string_view text) {
  std::vector<std::string> all;
  for (const Token& token : Tokenize(text)) all.emplace_back(token.SpellingIn(text));
  return all;
}

std::vector<TokenKind> Kinds(std::string_view text) {
  std::vector<TokenKind> all;
  for (const Token& token : Tokenize(text)) all.push_back(token.kind);
  return all;
}

std::vector<std::uint64_t> Hashes(std::string_view text) {
  std::vector<std::uint64_t> all;
  for (const Token& token : Tokenize(text)) all.push_back(token.hash.value);
  return all;
}

std::string RandomText(std::mt19937& random, std::span<const std::string_view> pieces) {
  std::string text;
  for (std::size_t count = random() % 14; count > 0; --count)
    text += pieces[random() % pieces.size()];
  return text;
}

TEST(Tokenizer, SpellingsOfOneWordMatch) {
  for (const auto& [a, b] : {std::pair{"Ｂｏｓｔｏｎ", "boston"},
                             {"Fußball", "FUSSBALL"},
                             {"#Boston", "Boston"},
                             {"＃Boston", "boston"},
                             {"goooal", "goal"},
                             {"GOOOOALLLL", "goal"},
                             {"Egypt's", "Egypt"},
                             {"Egypt’s", "egypt"},
                             {"don't", "dont"},
                             {"donʼt", "dont"},
                             {"İstanbul", "istanbul"},
                             {"حريـــق", "حريق"},
                             {"\u3164\u3164fire", "fire"},
                             {"Za\u0308hler", "Zähler"},
                             {"ΟΔΟΣ", "οδος"},
                             {"ｶﾀｶﾅ", "カタカナ"},
                             {"𝐛𝐫𝐞𝐚𝐤𝐢𝐧𝐠", "breaking"},
                             {"❤️", "❤"}}) {
    EXPECT_EQ(Hashes(a), Hashes(b)) << a;
    EXPECT_EQ(Hashes(a).size(), 1U) << a;
  }
}

TEST(Tokenizer, DifferentWordsStayApart) {
  for (const auto& [a, b] : {std::pair{"Zähler", "Zahler"},
                             {"ป่า", "ป้า"},
                             {"ป่า", "ปา"},
                             {"good", "god"},
                             {"1000", "10"},
                             {"won't", "won"},
                             {"AAA", "A"},
                             {"@united", "united"},
                             {"$CAT", "cat"},
                             {"https://t.co/Ab", "https://t.co/aB"}}) {
    EXPECT_NE(Hashes(a), Hashes(b)) << a;
  }
}

TEST(Tokenizer, EachOfTheseIsOneToken) {
  for (const char* text :
       {"🇩🇪", "👩‍👩‍👧‍👦", "👍🏽", "🏴󠁧󠁢󠁳󠁣󠁴󠁿",
        "#Black_Friday2024", "#東京オリンピック", "$AAPL", "@some_one", "@ann-lee.bsky.social",
        "@ann@m.example", "WWW.Example.ORG", "https://example.org/é/page",
        "https://example.org/a?b=c&d=e#f", "www.example.org", "bit.ly/x1", "7.5", "2-1", "भूकंप",
        "می‌خواهم"}) {
    EXPECT_THAT(Spellings(text), ElementsAre(text));
  }
  EXPECT_THAT(Spellings("🇩🇪🇫🇷"), ElementsAre("🇩🇪", "🇫🇷"));
}

TEST(Tokenizer, PunctuationAndEntitiesPartWords) {
  EXPECT_THAT(
      Spellings(
          "fish&amp;chips &lt;3 &#39;now&#39; (see https://example.org/a). l'explosion end.Next"),
      ElementsAre("fish", "chips", "3", "now", "see", "https://example.org/a", "l", "explosion",
                  "end", "Next"));
  EXPECT_THAT(Spellings("@ann.Next @bo-led @cy. https://example.org/a東京"),
              ElementsAre("@ann", "Next", "@bo", "led", "@cy", "https://example.org/a", "東京"));
}

TEST(Tokenizer, SegmentsScriptsWithoutSpaces) {
  EXPECT_THAT(Spellings("東京で大きな地震があった"), testing::IsSupersetOf({"東京", "地震"}));
  EXPECT_THAT(Spellings("上海港口发生爆炸"), testing::IsSupersetOf({"上海", "爆炸"}));
  EXPECT_THAT(Spellings("เกิดแผ่นดินไหวที่เชียงใหม่"), Contains("เชียงใหม่"));
  EXPECT_THAT(Spellings("iPhoneを発表"), ElementsAre("iPhone", "を", "発表"));
}

TEST(Tokenizer, TellsWhoIsAddressedFromWhoIsTalkedAbout) {
  using enum TokenKind;
  EXPECT_THAT(Kinds("@a1 @b2 ask @c3"), ElementsAre(kAddressee, kAddressee, kWord, kMention));
  EXPECT_THAT(Kinds("RT @a1: news"), ElementsAre(kWord, kAddressee, kWord));
  EXPECT_THAT(Kinds("me@example"), ElementsAre(kWord, kWord));
}

// A text in full-width letters takes the Unicode path for every word.
TEST(Tokenizer, TheAsciiPathGivesWhatTheUnicodePathDoes) {
  constexpr std::string_view kPieces[] = {"a", "B", "o",  "ooo", "Z",  "ss", "wor", "Lon",
                                          " ", " ", ", ", "! ",  " #", "-",  "_",   "\n"};
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const std::string plain = RandomText(random, kPieces);
    std::string wide;
    for (const char c : plain) {
      const int code = 0xFEE0 + c;
      wide += std::isalpha(c) != 0
                  ? std::string{'\xEF', static_cast<char>(0x80 | (code >> 6 & 0x3F)),
                                static_cast<char>(0x80 | (code & 0x3F))}
                  : std::string(1, c);
    }
    ASSERT_EQ(Hashes(plain), Hashes(wide)) << plain;
    ASSERT_EQ(Kinds(plain), Kinds(wide)) << plain;
  }
}

TEST(Tokenizer, AnyBytesGiveOrderedTokensThatHashAsTheirFoldedSpelling) {
  constexpr std::string_view kPieces[] = {
      "a", "Tt", "ooo", "7",        ".",    "/",   ":", "://",    "#",      "@",      "$",
      "&", ";",  "'",   "’",        " ",    "www", "é", "\u0301", "\u200D", "東",     "の",
      "ก", "😀", "🇩",   "\xF0\x9F", "\xFF", "２",  "ـ", "\u3164", "-",      {"\0", 1}};
  std::mt19937 random(2);
  for (int i = 0; i < 20'000; ++i) {
    const std::string text = RandomText(random, kPieces);
    ASSERT_EQ(Tokenize(text), Tokenize(text)) << "the second time, runs are remembered";
    std::size_t end = 0;
    for (const Token& token : Tokenize(text)) {
      ASSERT_TRUE(token.offset >= end && token.length > 0) << text;
      end = token.offset + token.length;
      ASSERT_LE(end, text.size());
      const std::string_view spelling = token.SpellingIn(text);
      ASSERT_EQ(token.hash.value,
                token.kind == TokenKind::kUrl ? Hash(spelling) : HashFolded(spelling).value)
          << text;
    }
  }
}

TEST(Fold, TheShortWaysHashWhatFoldingGives) {
  for (UChar32 code = 1; code < 0x20000; ++code) {
    if (U_IS_SURROGATE(code)) continue;
    std::string letter;
    icu::UnicodeString(code).toUTF8String(letter);
    for (const std::string& word : {letter, "e" + letter, "か" + letter, "가" + letter,
                                    std::string(letter).append(letter).append(letter).append("あ")})
      ASSERT_EQ(HashFolded(word), HashTerm(Fold(word))) << word;
  }
}

TEST(OneLine, LeavesNothingThatSteersATerminal) {
  EXPECT_EQ(OneLine("a\r\nb\x1B[2J\u202Ec\u009Bd", 100), "a b [2J c d");
  EXPECT_EQ(OneLine("n\xE9,w\x9B", 100), "n\uFFFD,w\uFFFD");
  EXPECT_EQ(OneLine("日本語です", 3), "日本語…");
}

TEST(Sentences, SplitsInAnyScript) {
  EXPECT_THAT(Sentences("Mr. Smith left. Why? 地震だ。逃げろ！"),
              ElementsAre("Mr. Smith left.", "Why?", "地震だ。", "逃げろ！"));
}

}  // namespace
}  // namespace groundswell::text
