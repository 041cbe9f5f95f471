// Events and topics as JSON and in words.
#include <gtest/gtest.h>

#include "codec/json.h"
#include "codec/wording.h"

namespace groundswell::codec {
namespace {

AlertEvent Explosion() {
  return {.id = {17},
          .label = "explosion at the harbour",
          .evidence = {.authors = 9,
                       .expected_authors = 0.1,
                       .confidence = 0.87654,
                       .severity = Severity::kMajor},
          .headline = "A warehouse\x1b\nblew up",
          .links = {"https://news.example/a"}};
}

TEST(Json, AnEventNamesAnotherAlertOnlyIfItRepeatsOne) {
  AlertEvent event = Explosion();
  const auto shown = ToJson(event);
  EXPECT_EQ(shown.at("headline").as_string(), event.headline);
  EXPECT_EQ(shown.at("severity"), "major");
  EXPECT_EQ(shown.at("confidence"), 0.8765);
  EXPECT_EQ(Serialise(shown.at("links")), R"(["https://news.example/a"])");
  EXPECT_FALSE(shown.contains("same_as"));
  event.same_as = {16};
  EXPECT_EQ(ToJson(event).at("same_as"), "a16");
}

TEST(Json, OnlyABurstingTopicHasASeverity) {
  TopicView topic{.headline = "A warehouse blew up"};
  const auto quiet = ToJson(topic, 0);
  EXPECT_EQ(quiet.at("headline"), "A warehouse blew up");
  EXPECT_EQ(Serialise(quiet.at("links")), "[]");
  EXPECT_FALSE(quiet.contains("severity") || quiet.contains("confidence"));
  topic.burst = {.evidence = Explosion().evidence};
  EXPECT_EQ(ToJson(topic, 0).at("severity"), "major");
  EXPECT_EQ(ToJson(topic, 0).at("confidence"), 0.8765);
}

TEST(Wording, TheLogHasNoWordingAndATerminalTheHeadlineOnOneLine) {
  AlertEvent event = Explosion();
  EXPECT_EQ(Summary(event), "a17 firing (major, 9 authors, 0.1 expected)");
  EXPECT_EQ(SummaryWithLead(event),
            "a17 firing, major: A warehouse blew up (9 authors, 0.1 expected)");
  event.headline = "";
  EXPECT_EQ(Lead(event), event.label);
}

}  // namespace
}  // namespace groundswell::codec
