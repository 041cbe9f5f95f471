#include "codec/redactor.h"

#include <gmock/gmock.h>

namespace groundswell::codec {
namespace {

using testing::ElementsAre;

text::Mutes ArtAndLoud() {
  text::Mutes mutes;
  mutes.Add({.term = "art"});
  mutes.Add({.author = "loud"});
  return mutes;
}

TEST(Redactor, TakesMutedWordsAndAuthorsOutOfAnEvent) {
  AlertEvent event{
      .label = "Art party",
      .first_label = "party",
      .terms = {"Art", "party", "tonight"},
      .posts = {{.text = "#ART at the party tonight, @art!"}, {.text = "party", .handle = "Loud"}}};
  Redactor(ArtAndLoud()).Redact(event);
  EXPECT_EQ(event.label, "party, tonight");
  EXPECT_THAT(event.terms, ElementsAre("party", "tonight"));
  ASSERT_EQ(event.posts.size(), 1U);
  EXPECT_EQ(event.posts[0].text, "*** at the party tonight, ***!");
}

TEST(Redactor, DropsTheTopicsThatAreLeftWithNoTerm) {
  const std::vector<TopicView> topics = {
      {.id = {1}, .terms = {"art"}, .weights = {1}},
      {.id = {2}, .terms = {"art", "party"}, .weights = {0.75, 0.25}}};
  Snapshot snapshot{.models = {{"stories", topics}}, .watched = topics};
  Redactor(ArtAndLoud()).Redact(snapshot);
  const TopicView left{.id = {2}, .terms = {"party"}, .weights = {0.25}};
  EXPECT_THAT(snapshot.models[0].topics, ElementsAre(left));
  EXPECT_THAT(snapshot.watched, ElementsAre(left));
}

TEST(Redactor, BlanksThePostsThatWereErasedSince) {
  AlertEvent event{.posts = {{.key = {1}, .text = "gone"}, {.key = {2}, .text = "kept"}}};
  Redactor({}, [](const Example& post) { return post.key.value == 1; }).Redact(event);
  EXPECT_EQ(event.posts.at(0).text, "");
  EXPECT_EQ(event.posts.at(1).text, "kept");
}

}  // namespace
}  // namespace groundswell::codec
