#include "store/store.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "support/invented_log.h"
#include "support/temporary_directory.h"
#include "text/fold.h"

namespace groundswell::store {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing_support::kStart;

AlertEvent Event(std::uint64_t id, std::uint64_t seq, AlertState state, Time time = kStart) {
  return {
      .id = {id},
      .seq = {seq},
      .state = state,
      .time = time,
      .label = "label",
      .posts = {{.key = {id}, .author_key = {7}, .id = "p", .text = "qzxjv" + std::to_string(id)}}};
}

Frame FrameAt(Time time, std::uint64_t posts) {
  return {
      .time = time,
      .models = {
          {"stories",
           {{.id = {17}, .model = "stories", .terms = {"word"}, .weights = {1}, .posts = posts}}}}};
}

std::vector<std::uint64_t> Seqs(const std::vector<AlertEvent>& events) {
  std::vector<std::uint64_t> all;
  all.reserve(events.size());
  for (const AlertEvent& event : events) all.push_back(event.seq.value);
  return all;
}

class StoreTest : public testing::Test {
 protected:
  Result<std::unique_ptr<Store>> Open(std::string_view source = "a feed") {
    return Store::Open(directory_.path(), source, 16 << 20);
  }
  void Reopen() {
    store_.reset();
    store_ = Open().value();
  }
  void Commit(Changes changes, Time now = kStart) {
    ASSERT_TRUE(store_->Commit(changes, now).ok());
  }

  bool DiskHolds(std::string_view text) {
    for (const auto& entry : std::filesystem::directory_iterator(directory_.path() / "store")) {
      std::ostringstream bytes;
      bytes << std::ifstream(entry.path()).rdbuf();
      if (bytes.str().find(text) != std::string::npos) return true;
    }
    return false;
  }

  testing_support::TemporaryDirectory directory_;
  std::unique_ptr<Store> store_ = Open().value();
};

TEST_F(StoreTest, ListsEachAlertsLatestEventInTheOrderThatTheyFired) {
  using enum AlertState;
  Commit({.events = {Event(1, 1, kFiring), Event(2, 2, kFiring), Event(1, 3, kEscalated),
                     Event(3, 4, kFiring), Event(3, 5, kResolved)}});
  Reopen();
  const auto any = [](const AlertEvent&) { return true; };
  EXPECT_THAT(Seqs(store_->alerts().Latest({100}, 2, any).value()), ElementsAre(5, 2));
  EXPECT_THAT(Seqs(store_->alerts().Latest({2}, 2, any).value()), ElementsAre(3));
  EXPECT_THAT(Seqs(store_->alerts().After({3}, 10).value()), ElementsAre(4, 5));
  EXPECT_TRUE(store_->alerts().Of({2}).value().at(0) == Event(2, 2, kFiring));
}

TEST_F(StoreTest, AnEventIsDelayedWhenItsRecordIsOverTenMinutesOld) {
  AlertEvent event = Event(1, 1, AlertState::kFiring);
  event.logged = kStart;
  Commit({.events = {event}}, kStart + 9min);
  Reopen();
  AlertEvent next = event;
  next.seq = {2};
  Commit({.events = {next}}, kStart + 11min);
  const auto events = store_->alerts().After({}, 10).value();
  EXPECT_FALSE(events.at(0).delayed);
  EXPECT_TRUE(events.at(1).delayed);
}

TEST_F(StoreTest, ErasedTextLeavesEveryAnswerAndThenTheDisk) {
  Commit({.events = {Event(1, 1, AlertState::kFiring), Event(2, 2, AlertState::kFiring)}});
  ASSERT_TRUE(DiskHolds("qzxjv"));
  Commit({.journal = {Erasure{Erasure::Of::kPost, 1}}});
  EXPECT_EQ(store_->alerts().Of({1}).value().at(0).posts.at(0).text, "");
  EXPECT_EQ(store_->alerts().Of({2}).value().at(0).posts.at(0).text, "qzxjv2");

  Commit({.journal = {Erasure{Erasure::Of::kAuthor, 7}},
          .events = {Event(3, 3, AlertState::kFiring)}});
  for (const AlertEvent& event : store_->alerts().After({}, 10).value())
    EXPECT_EQ(event.posts.at(0).text, "");
  ASSERT_TRUE(store_->Tidy(kStart, 24h, kStart).ok());
  EXPECT_FALSE(DiskHolds("qzxjv"));
}

Frame FrameOf(Time time, std::uint64_t example, std::vector<std::string> terms) {
  Frame frame = FrameAt(time, 1000);
  TopicView& topic = frame.models[0].topics[0];
  topic.label = terms.front();
  topic.weights.resize(terms.size());
  topic.examples = {{.key = {example}, .text = terms.front()}};
  topic.terms = std::move(terms);
  return frame;
}

TEST_F(StoreTest, WordingThatOnlyErasedPostsVouchForLeavesHistoryAndThenTheDisk) {
  AlertEvent event = Event(1, 1, AlertState::kFiring);
  event.label = event.first_label = "qzxjv1";
  Commit(
      {.events = {event},
       .frames = {FrameOf(kStart, 1, {"qzxjv1", "mayor"}), FrameOf(kStart + 1min, 2, {"mayor"})}});
  Commit({.journal = {Erasure{Erasure::Of::kPost, 1}}});
  for (const bool tidies : {false, true}) {
    ASSERT_TRUE(!tidies || store_->Tidy(kStart, 24h, kStart).ok());
    const TopicView topic = store_->history().At(kStart, "stories").value()->topics.at(0);
    EXPECT_THAT(topic.terms, ElementsAre("mayor"));
    EXPECT_EQ(topic.label, "mayor");
    EXPECT_EQ(DiskHolds("qzxjv"), !tidies);
  }
}

TEST_F(StoreTest, AWithdrawalReachesTheFramesOfItsPeriodWhetherStoredOrNot) {
  const auto frame = [](Duration after) { return FrameOf(kStart + after, 1, {"mayor", "Bribe"}); };
  Commit({.frames = {frame(0min), frame(1min)}});
  Commit({.withdrawals = {{{17}, kStart + 1min, kStart + 2min, {text::HashFolded("bribe")}}},
          .frames = {frame(2min), frame(3min)}});
  std::vector<std::size_t> terms;
  const auto points = store_->history().Points({17}, kStart, kStart + 1h).value();
  terms.reserve(points.size());
  for (const TopicPoint& point : points) terms.push_back(point.topic.terms.size());
  EXPECT_THAT(terms, ElementsAre(2, 1, 1, 2));
}

TEST_F(StoreTest, ATakedownByHandleReachesTextsOfFormat1) {
  AlertEvent event = Event(1, 1, AlertState::kFiring);
  event.posts[0].handle = "Ann";
  Commit({.events = {event}});
  Batch batch;
  batch.PutNumber(Key(Table::kMeta, "format"), 1);
  batch.Delete(Key(Table::kTextByMark, ~MarkOf(OfHandle("ann")), std::uint64_t{1}));
  ASSERT_TRUE(store_->database().Write(batch, Sync::kNow).ok());
  ASSERT_TRUE(store_->TakeCurrentFormat().ok());
  Commit({.journal = {OfHandle("ann")}});
  EXPECT_EQ(store_->alerts().Of({1}).value().at(0).posts.at(0).text, "");
}

TEST_F(StoreTest, HistoryIsThinnedWithAgeAndThenDropped) {
  Changes changes{.events = {Event(1, 1, AlertState::kResolved, kStart),
                             Event(2, 2, AlertState::kFiring, kStart + 9 * 24h)}};
  for (int minute = 0; minute < 10 * 24 * 60; ++minute)
    changes.frames.push_back(FrameAt(kStart + minute * 1min, minute));
  Commit(changes);
  const Time now = kStart + 10 * 24h;
  ASSERT_TRUE(store_->Tidy(now, 9 * 24h, now).ok());

  const History history = store_->history();
  EXPECT_EQ(history.Points({17}, kStart, now).value().size(), 2 * 24 + 6 * 24 * 6 + 24 * 60U);
  EXPECT_FALSE(history.At(kStart + 12h, "stories").value());
  EXPECT_EQ(history.At(kStart + 48h + 59min, "stories").value()->time, kStart + 48h);
  EXPECT_EQ(history.At(now - 90s, "stories").value()->topics.at(0).posts, 10 * 24 * 60 - 2U);
  EXPECT_THAT(Seqs(store_->alerts().After({}, 10).value()), ElementsAre(2));
  EXPECT_FALSE(DiskHolds("qzxjv1"));
}

TEST_F(StoreTest, AMergedTopicsIdLeadsToItsSuccessor) {
  Changes changes;
  for (std::uint64_t id = 1; id < 1000; ++id)
    changes.lineage.push_back(
        {kStart + id * 1s, "stories", {Lineage::Kind::kMerged, {id}, {id + 1}}});
  Commit(changes);
  EXPECT_EQ(store_->history().Successor({1}).value(), TopicId{1000});
  EXPECT_EQ(store_->history().Successor({5000}).value(), TopicId{5000});
  EXPECT_EQ(store_->history().LineageOf({500}).value().size(), 2U);
}

TEST_F(StoreTest, MergesThatGoRoundLeadToTheLastSurvivor) {
  const auto merged = [](Duration after, std::uint64_t topic, std::uint64_t into) {
    return LineageEvent{kStart + after, "stories", {Lineage::Kind::kMerged, {topic}, {into}}};
  };
  Commit({.lineage = {merged(1s, 1, 2), merged(2s, 2, 1), merged(3s, 3, 4), merged(3s, 4, 3)}});
  EXPECT_EQ(store_->history().Successor({1}).value(), TopicId{1});
  EXPECT_EQ(store_->history().Successor({2}).value(), TopicId{1});
  EXPECT_EQ(store_->history().Successor({3}).value(), TopicId{3});
}

TEST_F(StoreTest, AnOpenAlertOutlastsTheRetention) {
  using enum AlertState;
  Commit({.events = {Event(1, 1, kFiring), Event(1, 2, kEscalated), Event(2, 3, kFiring),
                     Event(2, 4, kResolved)}});
  ASSERT_TRUE(store_->Tidy(kStart + 2h, 1h, kStart).ok());
  EXPECT_THAT(Seqs(store_->alerts().After({}, 10).value()), ElementsAre(2));
  EXPECT_THAT(Seqs(store_->LastCommitted().value().open), ElementsAre(2));
  EXPECT_TRUE(store_->alerts().Of({1}).value().at(0) == Event(1, 2, kEscalated));
}

TEST_F(StoreTest, ARestoredCopyNumbersFromBeyondWhatTheOriginalCanHaveReached) {
  Commit({.events = {Event(1, 1, AlertState::kFiring)}, .topic_ids_issued = {0, 7}});
  ASSERT_TRUE(store_->checkpoints().Write({1}, {{"part", "bytes"}}, {}, std::nullopt).ok());
  ASSERT_TRUE(store_->Tidy(kStart, 24h, kStart).ok());
  const testing_support::TemporaryDirectory copy;
  ASSERT_TRUE(store_->database().CopyTo(copy.path() / "store").ok());
  ASSERT_TRUE(Store::Adopt(copy.path(), 16 << 20, kStart + 5s).ok());

  const std::string original_id = store_->id();
  store_ = Store::Open(copy.path(), "a feed", 16 << 20).value();
  EXPECT_NE(store_->id(), original_id);
  const Committed committed = store_->LastCommitted().value();
  EXPECT_EQ(committed.last_alert, AlertId{1'005'001});
  EXPECT_EQ(committed.last_event, EventSeq{1'005'001});
  EXPECT_THAT(committed.topic_ids_issued, ElementsAre(1'005'000, 1'005'007));
  EXPECT_EQ(store_->last_event(), EventSeq{1});

  Commit({.events = {Event(1, 1'005'002, AlertState::kResolved)}});
  EXPECT_EQ(store_->EventsBetween({0}, {1}), 1U);
  EXPECT_EQ(store_->EventsBetween({0}, store_->last_event()), 2U);
  EXPECT_EQ(store_->EventsBetween({1}, store_->last_event()), 1U);
  store_.reset();
}

TEST_F(StoreTest, ALostFileIsRefusedAndCanBePutBack) {
  Commit({.events = {Event(1, 1, AlertState::kFiring)}});
  Reopen();
  Commit({.events = {Event(2, 2, AlertState::kFiring)}});
  const std::filesystem::path own = directory_.path() / "store";
  const std::filesystem::path aside = directory_.path() / "aside";
  for (const std::string_view ending : {"CURRENT", ".log"}) {
    store_.reset();
    std::filesystem::path lost;
    for (const auto& entry : std::filesystem::directory_iterator(own)) {
      if (entry.path().string().ends_with(ending)) lost = entry;
    }
    std::filesystem::rename(lost, aside);
    for (int start = 0; start < 2; ++start) EXPECT_THAT(Open().error().message, HasSubstr(ending));
    std::filesystem::rename(aside, lost);
    Reopen();
    EXPECT_THAT(Seqs(store_->alerts().After({}, 10).value()), ElementsAre(1, 2));
  }
}

TEST_F(StoreTest, KeepsTwoCheckpointsAndTheJournalBackToTheOlder) {
  std::optional<Generation> previous;
  for (std::int64_t round = 1; round <= 4; ++round) {
    const Generation generation = store_->NextGeneration().value();
    const Checkpoint checkpoint = {
        {"large", std::string(3'000'000, static_cast<char>('a' + round))}, {"none", ""}};
    ASSERT_TRUE(store_->checkpoints().Write(generation, checkpoint, {}, previous).ok());
    EXPECT_TRUE(store_->checkpoints().Load(generation).value() == checkpoint);
    Commit({.journal = {Watermark{{}, {round}, {round}}}});
    previous = generation;
  }
  Reopen();
  EXPECT_THAT(store_->checkpoints().List().value(), ElementsAre(Generation{4}, Generation{3}));
  EXPECT_EQ(store_->checkpoints().JournalSince({0}).value().size(), 2U);
  EXPECT_FALSE(DiskHolds("cccccccc"));
}

TEST_F(StoreTest, TheJournalKeepsTheOrderOfEditsAndSeeksAcrossARestart) {
  const auto edit = [](RuleEdit each) { return ScheduledEdit{{5}, std::move(each)}; };
  const std::vector<JournalEntry> before = {Watermark{{0}, {900}, {3}}, edit(UpsertMute{{"m"}}),
                                            Seek{{0}, {0}}, Watermark{{0}, {7}, {4}}};
  const std::vector<JournalEntry> after = {edit(DeleteMute{"m"}), edit(UpsertMute{{"m"}})};
  Commit({.journal = before});
  Reopen();
  Commit({.journal = after});
  std::vector<JournalEntry> all = before;
  all.insert(all.end(), after.begin(), after.end());
  EXPECT_TRUE(store_->checkpoints().JournalSince({}).value() == all);
}

TEST_F(StoreTest, AQuietPartitionAddsOneEntryToTheJournal) {
  for (std::int64_t slice = 1; slice <= 100; ++slice)
    Commit({.journal = {Watermark{{0}, {7}, {slice}}}});
  EXPECT_THAT(store_->checkpoints().JournalSince({}).value(),
              ElementsAre(Watermark{{0}, {7}, {100}}));
}

TEST_F(StoreTest, AnEarlierFormatIsLeftAsItIsUntilItIsTaken) {
  const Key format(Table::kMeta, "format");
  Batch batch;
  batch.PutNumber(format, 1);
  ASSERT_TRUE(store_->database().Write(batch, Sync::kNow).ok());
  Reopen();
  EXPECT_EQ(store_->database().GetNumber(format).value(), 1);
  ASSERT_TRUE(store_->TakeCurrentFormat().ok());
  EXPECT_EQ(store_->database().GetNumber(format).value(), Store::kFormatVersion);
}

TEST_F(StoreTest, RefusesASecondUserAnotherFeedAndALaterFormat) {
  EXPECT_THAT(Open().error().message, HasSubstr("in use by another instance"));
  Commit({.journal = {Watermark{}}});
  store_.reset();
  EXPECT_THAT(Open("another").error().message,
              HasSubstr("holds the state of a feed, not of another"));
  Reopen();
  Batch batch;
  batch.PutNumber(Key(Table::kMeta, "format"), Store::kFormatVersion + 1);
  ASSERT_TRUE(store_->database().Write(batch, Sync::kNow).ok());
  store_.reset();
  EXPECT_THAT(Open().error().message, HasSubstr("run a newer one"));
}

}  // namespace
}  // namespace groundswell::store
