#include <gmock/gmock.h>

#include "engine/rule_checks.h"
#include "engine/watch_matcher.h"
#include "support/engine_run.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using enum AlertState;

bool Matches(const WatchFilter& filter, std::string_view text, std::string_view lang = "en") {
  std::vector<std::uint32_t> matches;
  WatchMatcher(std::vector<Watch>{{.filter = filter}})
      .Match(BatchOf(Lines{PostLine("1", kStart, text, "", lang)})->records[0], matches);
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

TEST(Watches, ABrandRisingDuringACupFinalAlertsAgainstItsOwnBaseline) {
  EngineRun run({.watches = {{.id = "brand", .filter = {.any = {"acme"}}, .receivers = {"desk"}}}},
                {.models = {"bursts"}});
  InventedLog log(1, 5s);
  for (int half_hour = 0; half_hour < 48; ++half_hour) {
    log.Add("acme", 6);
    log.Chatter(359);
  }
  run.AddAndSeal(log.Take());
  EXPECT_THAT(run.events, IsEmpty());
  run.Restart();
  for (int two_minutes = 0; two_minutes < 30; ++two_minutes) {
    log.Add("acme", 6);
    log.Story({"final", "cup", "goal", "stadium", "penalty"}, 23, 0);
  }
  run.AddAndSeal(log.Take());
  const auto alerts = run.In(kFiring, "brand");
  ASSERT_EQ(alerts.size(), 1U);
  EXPECT_THAT(alerts[0].label, HasSubstr("acme"));
  EXPECT_THAT(alerts[0].receivers, ElementsAre("desk"));
  EXPECT_NE(alerts[0].id, run.In(kFiring).at(0).id);

  log.Chatter(6000);
  run.AddAndSeal(log.Take());
  EXPECT_EQ(run.In(kResolved, "brand").size(), 1U) << "it ends although no post matches";
}

TEST(Watches, OneThatHasNeverMatchedAlertsOnItsFirstBurst) {
  EngineRun run({.watches = {{.id = "rare", .filter = {.any = {"blackout"}}}}},
                {.models = {"bursts"}});
  InventedLog log(1, 2s);
  log.Chatter(4000);
  run.AddAndSeal(log.Take());
  run.Restart();
  log.Story(blackout);
  run.AddAndSeal(log.Take());
  EXPECT_EQ(run.In(kFiring, "rare").size(), 1U);
}

TEST(Watches, ABurstInASmallLanguageAlertsItsWatch) {
  EngineRun run({.watches = {{.id = "welsh", .filter = {.languages = {"cy"}}}}},
                {.models = {"bursts"}});
  InventedLog log;
  for (int i = 0; i < 300; ++i) {
    log.Add("", 7, "cy");
    log.Chatter(199);
  }
  log.Story({"llifogydd", "afon", "pont", "glaw", "pentref"}, 15, 199, "cy");
  run.AddAndSeal(log.Take());
  ASSERT_EQ(run.In(kFiring, "welsh").size(), 1U);
  EXPECT_THAT(run.In(kFiring, "welsh")[0].terms, Contains("llifogydd"));
  EXPECT_EQ(run->TakeSnapshot().watched.at(0).burst->watch, "welsh");

  run.SetRules({});
  log.Chatter(1);
  run.AddAndSeal(log.Take());
  EXPECT_EQ(run.In(kResolved, "welsh").size(), 1U) << "deleting a watch ends its alerts";
}

TEST(Mutes, MutedTermsAndAuthorsAreNoEvidence) {
  InventedLog log;
  log.Chatter(4000);
  for (int i = 0; i < 40; ++i) log.Add("art", 5);
  Rules rules{.mutes = {{.term = "art"}}};
  for (const int number : log.Story(blackout))
    rules.mutes.push_back({.author = fmt::format("@U{}", number)});
  log.Story({"party", "conference", "leader", "speech", "art"});
  EngineRun run(rules);
  run.AddAndSeal(log.Take());
  ASSERT_EQ(run.In(kFiring).size(), 1U);
  EXPECT_THAT(run.events[0].terms, testing::AllOf(Contains("party"), Not(Contains("art"))));
  EXPECT_EQ(run->learner().counts()[Fate::kMuted], 30U);
}

TEST(Mutes, TheyAreTakenOutOfWhatWasFoundBefore) {
  AlertEvent event{
      .label = "Art party",
      .first_label = "party",
      .terms = {"Art", "party", "tonight"},
      .posts = {{.text = "#ART at the party, art!"}, {.text = "party", .handle = "Loud"}}};
  Mutes(std::vector<Mute>{{.term = "art"}, {.author = "loud"}}).Apply(event);
  EXPECT_EQ(event.label, "party, tonight");
  EXPECT_THAT(event.terms, ElementsAre("party", "tonight"));
  ASSERT_EQ(event.posts.size(), 1U);
  EXPECT_EQ(event.posts[0].text, "*** at the party, ***!");
}

TEST(Rules, EachRefusalNamesTheCause) {
  const WatchFilter acme{.any = {"acme"}};
  const std::vector<std::pair<Rules, std::string>> cases = {
      {{.sensitivity = 0}, "sensitivity must be from 0.1 to 10"},
      {{.watches = {{"a b", acme}}}, "needs an id"},
      {{.watches = {{"a", acme}, {"a", acme}}}, "two watch rules with the id a"},
      {{.watches = {{"a", acme}, {"b", acme}, {"c", acme}}}, "at most 2"},
      {{.watches = {{"a", {.none = {"x"}}}}}, "watch a: give it"},
      {{.watches = {{"a", {.any = {"..."}}}}}, "needs a word"},
      {{.watches = {{"a", {.languages = {"en us"}}}}}, "a language is a code"},
      {{.watches = {{"a", acme, 11}}}, "watch a: sensitivity"},
      {{.mutes = {{"m", "art", "someone"}}}, "either `term` or `author`"},
      {{.mutes = {{"m", "modern art"}}}, "must be one word"}};
  for (const auto& [rules, message] : cases)
    EXPECT_THAT(CheckRules(rules, 2).error().message, HasSubstr(message));
}

}  // namespace
}  // namespace groundswell::engine
