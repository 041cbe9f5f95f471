#include "engine/sequencer.h"

#include <gmock/gmock.h>

#include "support/invented_log.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;
using testing::ElementsAre;
using testing::IsEmpty;

class SequencerTest : public testing::Test {
 protected:
  void SetUp() override { sequencer_.Add(Watermark{}); }

  void AddLine(const std::string& line, PartitionId partition = {},
               std::optional<Time> logged = {}) {
    sequencer_.Add(BatchOf({&line, 1}, partition, Next(partition), logged));
  }
  void Add(std::string_view id, Duration at, PartitionId partition = {},
           std::optional<Time> logged = {}) {
    AddLine(PostLine(id, kStart + at, "text"), partition, logged);
  }
  void TimeOut(PartitionId partition, std::chrono::seconds before) {
    sequencer_.Add(
        Watermark{partition, Next(partition), {(kStart + before).time_since_epoch() / 1s}});
  }
  Offset Next(PartitionId partition) {
    return sequencer_.TakeProgress().Find(partition)->position.next;
  }

  // "id@second", with what was wrong with its time.
  std::vector<std::string> Sealed() {
    std::vector<std::string> all;
    while (const auto slice = sequencer_.Seal()) {
      for (const Arrival& each : slice->arrivals) {
        all.push_back(fmt::format("{}@{}{}{}", each.record->post.id,
                                  (sequencer_.StartOf(slice->id) - kStart) / 1s,
                                  each.backfill ? " backfill"
                                  : each.late   ? " late"
                                                : "",
                                  each.retimed ? " retimed" : ""));
      }
    }
    return all;
  }
  void MakeRoom() {
    for (Sealed(); !sequencer_.Overflow().empty(); Sealed()) {
      for (const Watermark& watermark : sequencer_.Overflow()) sequencer_.Add(watermark);
    }
  }
  std::vector<std::string> Finished() {
    sequencer_.Finish();
    return Sealed();
  }

  Sequencer sequencer_{{.most_open_records = 100}};
};

TEST_F(SequencerTest, ASliceSealsOnceItHasBeenPassedByTheAllowedDelay) {
  Add("a", 500ms);
  Add("b", 5999ms);
  EXPECT_THAT(Sealed(), IsEmpty());
  Add("c", 6s);
  EXPECT_THAT(Sealed(), ElementsAre("a@0"));
  EXPECT_EQ(sequencer_.pending(), 2U);
}

TEST_F(SequencerTest, EveryPartitionHoldsASliceUntilItPassesOrTimesOut) {
  sequencer_.Add(Watermark{.partition = {1}});
  Add("a", 0s);
  Add("b", 60s);
  EXPECT_THAT(Sealed(), IsEmpty());
  TimeOut({1}, 61s);
  EXPECT_THAT(Sealed(), ElementsAre("a@0"));
  TimeOut({0}, 61s);
  EXPECT_THAT(Sealed(), ElementsAre("b@60"));
}

TEST_F(SequencerTest, ALatePostJoinsTheEarliestOpenSlice) {
  Add("a", 2h);
  Add("b", 2h - 30s);
  Add("c", 0s);
  EXPECT_THAT(Finished(), ElementsAre("b@7195 late", "c@7195 backfill", "a@7200"));
}

TEST_F(SequencerTest, OnePostFarAheadDoesNotMoveTheClock) {
  Add("a", 0s);
  Add("b", 75 * 365 * 24h);
  Add("c", 1s);
  EXPECT_THAT(Finished(), ElementsAre("a@0", "b@0 retimed", "c@1"));
}

TEST_F(SequencerTest, NorDoesItWhenItIsTheFirst) {
  Add("a", 75 * 365 * 24h);
  Add("b", 0s);
  Add("c", 1s);
  Add("d", 7s);
  EXPECT_THAT(Finished(), ElementsAre("a@0 retimed", "b@0", "c@1", "d@7"));
}

TEST_F(SequencerTest, AJumpCountsWhenTheNextPostAgrees) {
  Add("a", 0s);
  Add("b", 3h);
  EXPECT_THAT(Sealed(), IsEmpty());
  Add("c", 3h + 1s);
  EXPECT_THAT(Finished(), ElementsAre("a@0", "b@10800", "c@10801"));
}

TEST_F(SequencerTest, AJumpAlsoCountsWhenTheOtherPartitionsHaveComeThatFar) {
  Add("a", 0s);
  Add("b", 3h);
  TimeOut({0}, 3h + 10s);
  EXPECT_THAT(Sealed(), ElementsAre("a@0", "b@10800"));
}

TEST_F(SequencerTest, APostDatedAfterItsLogTimestampTakesThat) {
  Add("a", 59s, {}, kStart);
  Add("b", 10min, {}, kStart + 60s);
  EXPECT_THAT(Finished(), ElementsAre("a@59", "b@60 retimed"));
}

TEST_F(SequencerTest, AnUntimedPostTakesTheLogsTimeOrInATimedFeedTheClock) {
  AddLine(R"({"id":"a","text":"x"})", {}, kStart + 2s);
  Add("b", 3s, {}, kStart + 24h);
  AddLine(R"({"id":"c","text":"x"})", {}, kStart + 24h);
  EXPECT_THAT(Finished(), ElementsAre("a@2", "b@3", "c@3"));
}

TEST_F(SequencerTest, ADeleteBeforeARecordingDoesNotSetTheClockToToday) {
  AddLine(R"({"delete":"gone"})", {}, kStart + 24h);
  Add("a", 0s, {}, kStart + 24h);
  EXPECT_EQ(Finished().back(), "a@0");
}

TEST_F(SequencerTest, ClocksThatStandStillDoNotHoldEverythingHoweverMany) {
  for (int id = 1; id < 20; ++id) sequencer_.Add(Watermark{.partition = {id}});
  for (int i = 0; i < 3000; ++i) {
    Add("a", 0s, {i % 20});
    MakeRoom();
    ASSERT_LE(sequencer_.load(), 100U);
  }
}

TEST_F(SequencerTest, APartitionThatIsAheadCannotMakeAnothersPostsLate) {
  sequencer_.Add(Watermark{.partition = {1}});
  for (int i = 0; i < 200; ++i) Add("ahead", 1min);
  EXPECT_THAT(sequencer_.Overflow(), IsEmpty()) << "the other is unread";
  Add("a", 0s, {1});
  Add("b", 1s, {1});
  EXPECT_THAT(Sealed(), IsEmpty());
  EXPECT_THAT(sequencer_.Overflow(), IsEmpty()) << "the other is behind";
}

TEST_F(SequencerTest, LongPostsCountAsSeveral) {
  for (int i = 0; i < 100; ++i) {
    AddLine(PostLine("a", kStart, std::string(10'000, '.')));
    MakeRoom();
    ASSERT_LE(sequencer_.pending(), 6U);
  }
}

TEST_F(SequencerTest, AReplayedWatermarkWaitsForItsPosition) {
  sequencer_.Add(Watermark{{}, {2}, {(kStart + 3s).time_since_epoch() / 1s}});
  Add("a", 0s);
  Add("b", 1s);
  Add("c", 2s);
  EXPECT_THAT(Finished(), ElementsAre("a@0", "b@1", "c@3 late"));
}

}  // namespace
}  // namespace groundswell::engine
