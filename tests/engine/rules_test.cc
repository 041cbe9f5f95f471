#include <gmock/gmock.h>

#include <random>

#include "engine/rule_checks.h"
#include "support/engine_run.h"

namespace groundswell::engine {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using enum AlertState;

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
  EXPECT_EQ(run.counts()[Fate::kMuted], 30U);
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
      {{.watches = {{.id = "a", .filter = {.languages = {"jp"}}, .read_only = true}}},
       "'jp' is no language"},
      {{.watches = {{"a", acme, 11}}}, "watch a: sensitivity"},
      {{.mutes = {{"m", "art", "someone"}}}, "either `term` or `author`"},
      {{.mutes = {{"m", "..."}}}, "needs a word"}};
  for (const auto& [rules, message] : cases)
    EXPECT_THAT(CheckRules(rules, 2).error().message, HasSubstr(message));
}

TEST(Rules, AnEditIsRefusedAsTheRulesThatItWouldLeaveAre) {
  const WatchFilter acme{.any = {"acme"}};
  RuleSet full;
  full.Apply(ReplaceRules{{.watches = {{"a", acme}, {"b", acme}}}});
  const auto refusal = [&full](const RuleEdit& edit) {
    const Status status = CheckEdit(edit, full, 2);
    return status.ok() ? "" : status.error().message;
  };
  EXPECT_EQ(refusal(UpsertWatch{{"a", acme, 2}}), "");
  EXPECT_EQ(refusal(DeleteWatch{"a"}), "");
  EXPECT_THAT(refusal(UpsertWatch{{"c", acme}}), HasSubstr("at most 2"));
  EXPECT_THAT(refusal(UpsertWatch{{"a", acme, 11}}), HasSubstr("watch a: sensitivity"));
  EXPECT_THAT(refusal(UpsertMute{{"a b", "art"}}), HasSubstr("needs an id"));
  EXPECT_THAT(refusal(UpsertMute{{"m", "..."}}), HasSubstr("needs a word"));
  EXPECT_THAT(refusal(UpsertWatch{{"a", {.languages = {"xx"}}}}), HasSubstr("no language"));
  EXPECT_THAT(refusal(ReplaceRules{{.sensitivity = 0}}), HasSubstr("sensitivity"));
}

// More watches than get a long memory, and several mutes of one word or author.
RuleEdit AnyEdit(std::mt19937& random) {
  const auto word = [&random] { return explosion[random() % explosion.size()]; };
  const std::string id = std::to_string(random() % 14);
  switch (random() % 6) {
    case 0:
      return DeleteWatch{id};
    case 1:
      return DeleteMute{id.substr(0, 1)};
    case 2:
      return UpsertMute{random() % 2 == 0 ? Mute{.id = id.substr(0, 1), .term = word()}
                                          : Mute{.id = id.substr(0, 1), .author = "u" + id}};
    default:
      return UpsertWatch{{.id = id, .filter = {.any = {word()}}, .sensitivity = 1. + random() % 3}};
  }
}

TEST(Rules, EditsOneByOneGiveWhatReplacingAllRulesGives) {
  std::mt19937 random(1);
  InventedLog log;
  EngineRun edited({}, {.models = {"stories", "bursts"}});
  EngineRun replaced({}, {.models = {"stories", "bursts"}});
  for (int round = 0; round < 60; ++round) {
    for (auto edits = random() % 5; edits > 0; --edits) edited.Apply(AnyEdit(random));
    replaced.Apply(ReplaceRules{edited->rules().Copy()});
    if (round % 7 == 0) replaced.Restart();
    log.Chatter(200);
    if (round % 4 == 3) log.Story(explosion, 20);
    edited.Add(log.lines);
    replaced.Add(log.Take());
  }
  EXPECT_GT(std::ranges::count_if(edited.events, [](auto& event) { return !event.watch.empty(); }),
            0);
  EXPECT_TRUE(edited.events == replaced.events);
  EXPECT_TRUE(edited->TakeSnapshot().models == replaced->TakeSnapshot().models);
  EXPECT_EQ(edited->TakeSnapshot().watch_matches, replaced->TakeSnapshot().watch_matches);
}

TEST(Rules, AWordStaysMutedUntilItsLastMuteGoes) {
  RuleSet rules;
  rules.Apply(UpsertMute{{"a", "Art"}});
  rules.Apply(UpsertMute{{"b", "#art"}});
  rules.Apply(UpsertMute{{"a", "", "loud"}});
  EXPECT_TRUE(rules.muted().CoversWordOf("art") && rules.muted().CoversAuthor("7", "@Loud", ""));
  rules.Apply(DeleteMute{"b"});
  rules.Apply(DeleteMute{"b"});
  EXPECT_FALSE(rules.muted().CoversWordOf("art"));
}

}  // namespace
}  // namespace groundswell::engine
