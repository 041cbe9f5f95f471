#include "detect/watch_matcher.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "support/invented_log.h"

namespace groundswell::detect {
namespace {

using namespace testing_support;

bool Matches(const WatchFilter& filter, std::string_view text, std::string_view lang = "en") {
  std::vector<std::uint32_t> matches;
  WatchMatcher matcher;
  matcher.Add(filter);
  matcher.Match(BatchOf(Lines{PostLine("1", kStart, text, "", lang)})->records[0], matches);
  return !matches.empty();
}

TEST(WatchMatcher, MatchesWholeWordsInAnySpelling) {
  const WatchFilter filter{.any = {"Acme", "東京タワー"}};
  for (const char* text : {"ACME!", "#acme", "@Acme help", "Acme's boss", "今日は東京タワーに行く"})
    EXPECT_TRUE(Matches(filter, text)) << text;
  for (const char* text : {"acmes", "placme", "東京"}) EXPECT_FALSE(Matches(filter, text)) << text;
}

TEST(WatchMatcher, APhraseNeedsItsWordsTogetherAndInOrder) {
  const WatchFilter filter{.any = {"the who", "bank of england"}};
  EXPECT_TRUE(Matches(filter, "saw The Who live"));
  EXPECT_TRUE(Matches(filter, "Bank of England cuts"));
  EXPECT_FALSE(Matches(filter, "who the bank in england"));
}

TEST(WatchMatcher, AllConditionsMustHold) {
  const WatchFilter filter{
      .any = {"fire", "smoke"}, .all = {"acme", "factory"}, .none = {"drill"}, .languages = {"pt"}};
  EXPECT_TRUE(Matches(filter, "smoke at acme factory", "pt-BR"));
  EXPECT_FALSE(Matches(filter, "smoke at acme factory", "en"));
  EXPECT_FALSE(Matches(filter, "smoke at acme", "pt"));
  EXPECT_FALSE(Matches(filter, "at acme factory", "pt"));
  EXPECT_FALSE(Matches(filter, "fire drill at acme factory", "pt"));
}

TEST(WatchMatcher, WatchesComeAndGoWithoutTouchingTheOthers) {
  const std::vector<WatchFilter> filters = {{.any = {"fire", "fire", "smoke"}},
                                            {.any = {"the fire"}, .none = {"drill"}},
                                            {.all = {"smoke", "acme"}},
                                            {.any = {"flood"}},
                                            {.languages = {"en"}},
                                            {.languages = {"pt"}}};
  const std::string text = "the fire and smoke";
  const auto post = BatchOf(Lines{PostLine("1", kStart, text)});
  std::mt19937 random(1);
  WatchMatcher matcher;
  std::map<WatchMatcher::Slot, bool> should_match;
  for (int step = 0; step < 2000; ++step) {
    if (random() % 20 < should_match.size()) {
      const auto gone = std::next(should_match.begin(), random() % should_match.size());
      matcher.Remove(gone->first);
      should_match.erase(gone);
    } else {
      const WatchFilter& filter = filters[random() % filters.size()];
      ASSERT_TRUE(should_match.emplace(matcher.Add(filter), Matches(filter, text)).second);
    }
    std::vector<WatchMatcher::Slot> expected;
    for (const auto& [slot, matches] : should_match) {
      if (matches) expected.push_back(slot);
    }
    std::vector<WatchMatcher::Slot> found;
    matcher.Match(post->records[0], found);
    ASSERT_EQ(found, expected) << step;
  }
}

}  // namespace
}  // namespace groundswell::detect
