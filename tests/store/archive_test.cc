#include "store/archive.h"

#include <gmock/gmock.h>

#include "codec/json.h"
#include "store/store.h"
#include "support/invented_log.h"
#include "support/temporary_directory.h"

namespace groundswell::store {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing_support::kStart;

// What each of its calls gives.
std::vector<std::string> ReadAll(const Archive& archive) {
  const auto event = [](const auto& events) {
    return codec::Serialise(codec::ToJson(events.value().at(0)));
  };
  const auto topic = [](const TopicView& view) { return codec::Serialise(codec::ToJson(view, 9)); };
  return {event(archive.EventsAfter({}, 9)),
          event(archive.LatestEvents({9}, 9, [](const auto&) { return true; })),
          event(archive.EventsOf({1})),
          topic(archive.TopicsAt(kStart, "stories").value()->topics.at(0)),
          topic(archive.LastPoint({17}).value()->topic),
          topic(archive.Points({17}, kStart, kStart).value().at(0).topic)};
}

TEST(Archive, AMuteCoversAllThatWasStoredBeforeItForAsLongAsItLasts) {
  const testing_support::TemporaryDirectory directory;
  const auto store = Store::Open(directory.path(), "a feed", 16 << 20).value();
  const std::vector<Example> posts = {{.key = {1}, .id = "p", .text = "art party"}};
  const TopicView topic{.id = {17},
                        .label = "art party",
                        .terms = {"art", "party"},
                        .weights = {0.5, 0.5},
                        .examples = posts};
  Changes changes{
      .events = {{.id = {1}, .seq = {1}, .label = "art", .terms = topic.terms, .posts = posts}},
      .frames = {{kStart, {{"stories", {topic}}}}}};
  ASSERT_TRUE(store->Commit(changes, kStart).ok());

  auto mutes = std::make_shared<text::Mutes>();
  Archive archive(*store, [&mutes] { return mutes; });
  mutes->Add({.term = "art"});
  for (const std::string& shown : ReadAll(archive))
    EXPECT_THAT(shown, testing::AllOf(HasSubstr("party"), Not(HasSubstr("\"art"))));
  mutes->Remove({.term = "art"});
  for (const std::string& shown : ReadAll(archive)) EXPECT_THAT(shown, HasSubstr("\"art"));
}

}  // namespace
}  // namespace groundswell::store
