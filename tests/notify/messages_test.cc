#include "notify/messages.h"

#include <gmock/gmock.h>

#include "codec/json.h"

namespace groundswell::notify {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const Sender kSender{.name = "desk"};

AlertEvent Explosion() {
  return {.id = {17},
          .label = "explosion at the harbour",
          .first_label = "explosion at the harbour",
          .evidence = {.confidence = 0.87, .severity = Severity::kMajor},
          .posts = {{.text = "A warehouse blew up"}},
          .headline = "A warehouse <!channel>\nblew up",
          .links = {"https://news.example/a?b&c|Open>"}};
}

TEST(Slack, LeadsWithTheHeadlineAndKeepsItAndTheLinksPlain) {
  const auto message = SlackMessage(Explosion(), kSender);
  EXPECT_EQ(message.at("text"), "Breaking (major): A warehouse &lt;!channel&gt; blew up");
  EXPECT_EQ(message.at("blocks").at(0).at("text").at("text"), message.at("text"));
  EXPECT_THAT(codec::Serialise(message.at("blocks")),
              AllOf(HasSubstr("https://news.example/a?b&amp;c|Open&gt;"),
                    HasSubstr("Severity major, confidence 87%"), Not(HasSubstr("<")),
                    Not(HasSubstr("mrkdwn"))));
  EXPECT_EQ(message.at("unfurl_links"), false);
}

TEST(Slack, FallsBackOnTheLabelAndSpreadsNoLinkOfARetractedStory) {
  AlertEvent event = Explosion();
  event.state = AlertState::kRetracted;
  event.evidence.severity = Severity::kNormal;
  event.headline = "";
  const auto message = SlackMessage(event, kSender);
  EXPECT_EQ(message.at("text"), "Retracted: explosion at the harbour");
  EXPECT_THAT(codec::Serialise(message), Not(HasSubstr("news.example")));
}

TEST(Alertmanager, GetsNoPostTextAndKeepsItsIdentityWhenTheSeverityRises) {
  AlertEvent event = Explosion();
  const auto major = AlertmanagerAlert(event, kSender, Time());
  EXPECT_THAT(codec::Serialise(major),
              AllOf(Not(HasSubstr("warehouse")), Not(HasSubstr("news.example"))));
  EXPECT_EQ(major.at("annotations").at("summary"), "explosion at the harbour");
  EXPECT_EQ(major.at("annotations").at("severity"), "major");
  EXPECT_EQ(major.at("annotations").at("confidence"), "0.87");
  event.evidence.severity = Severity::kNormal;
  EXPECT_EQ(AlertmanagerAlert(event, kSender, Time()).at("labels"), major.at("labels"));
}

}  // namespace
}  // namespace groundswell::notify
