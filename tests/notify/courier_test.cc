#include "notify/courier.h"

#include <gmock/gmock.h>

#include "store/store.h"
#include "support/temporary_directory.h"

namespace groundswell::notify {
namespace {

using namespace std::chrono_literals;
using enum AlertState;
using testing::ElementsAre;

// What a receiver has been sent, failed tries included.
class Inbox {
 public:
  std::optional<Failure> Take(const AlertEvent& event) {
    const std::scoped_lock lock(mutex_);
    seqs_.push_back(event.seq.value);
    arrived_.notify_all();
    return std::cmp_less_equal(seqs_.size(), failures) ? std::optional(Failure{"down"})
                                                       : std::nullopt;
  }
  std::vector<std::uint64_t> WaitFor(std::size_t count) {
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, 60s, [&] { return seqs_.size() >= count; });
    return seqs_;
  }

  int failures = 0;
  Receiver::Habits habits;

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<std::uint64_t> seqs_;
};

class FakeReceiver : public Receiver {
 public:
  explicit FakeReceiver(Inbox& inbox) : inbox_(inbox) {}
  std::optional<Failure> Send(const AlertEvent& event, Time, const std::stop_token&) override {
    return inbox_.Take(event);
  }
  std::optional<Failure> Repeat(std::span<const AlertEvent> open, Time,
                                const std::stop_token&) override {
    for (const AlertEvent& event : open) inbox_.Take(event);
    return std::nullopt;
  }
  [[nodiscard]] Habits habits() const override { return inbox_.habits; }

 private:
  Inbox& inbox_;
};

class CourierTest : public testing::Test {
 protected:
  std::unique_ptr<Courier> Start(Inbox& inbox, const ReceiverOptions& options = {.name = "desk"}) {
    return Courier::Start(options, std::make_unique<FakeReceiver>(inbox), archive_,
                          store_->cursors())
        .value();
  }
  void Add(std::uint64_t id, AlertState state, bool delayed = false,
           std::vector<std::string> receivers = {}) {
    Changes changes{.events = {{.id = {id},
                                .seq = {store_->last_event().value + 1},
                                .state = state,
                                .receivers = std::move(receivers),
                                .logged = Time(delayed ? 0h : 1h)}}};
    ASSERT_TRUE(store_->Commit(changes, Time(1h)).ok());
  }
  // Adds so many normal alerts, and then a major one.
  void AddBacklog(std::uint64_t count) {
    Changes changes;
    for (std::uint64_t i = 1; i <= count + 1; ++i)
      changes.events.push_back({.id = {i}, .seq = {i}});
    changes.events.back().evidence.severity = Severity::kMajor;
    ASSERT_TRUE(store_->Commit(changes, Time(1h)).ok());
  }

  testing_support::TemporaryDirectory directory_;
  std::unique_ptr<store::Store> store_ =
      store::Store::Open(directory_.path(), "a feed", 16 << 20).value();
  store::Archive archive_{*store_, [] { return std::make_shared<text::Mutes>(); }};
  Inbox inbox_;
  Inbox other_;
};

TEST_F(CourierTest, OneThatIsDownGetsItsEventsLaterInOrderAndHoldsUpNoOther) {
  inbox_.failures = 1'000'000;
  auto down = Start(inbox_);
  const auto up = Start(other_, {.name = "other"});
  Add(1, kFiring);
  Add(1, kResolved);
  down->Wake();
  up->Wake();
  EXPECT_THAT(other_.WaitFor(2), ElementsAre(1, 2));
  EXPECT_THAT(inbox_.WaitFor(2), testing::Each(1));
  EXPECT_EQ(down->state().waiting, 2U);

  down.reset();
  Inbox after_restart;
  const auto again = Start(after_restart);
  EXPECT_THAT(after_restart.WaitFor(2), ElementsAre(1, 2));
}

TEST_F(CourierTest, ANewReceiverGetsNoHistory) {
  Add(1, kFiring);
  const auto courier = Start(inbox_);
  Add(1, kResolved);
  Add(2, kFiring);
  courier->Wake();
  EXPECT_THAT(inbox_.WaitFor(1), ElementsAre(3));
}

TEST_F(CourierTest, DelayedEventsPageNobodyButEndWhatWasSent) {
  other_.habits.is_record = true;
  auto pager = Start(inbox_);
  const auto record = Start(other_, {.name = "other"});
  Add(1, kFiring);
  pager->Wake();
  inbox_.WaitFor(1);
  pager.reset();
  Add(2, kFiring, /*delayed=*/true);
  Add(1, kEscalated, /*delayed=*/true);
  Add(1, kResolved, /*delayed=*/true);
  Add(2, kResolved);
  Add(3, kFiring);
  pager = Start(inbox_);
  record->Wake();
  EXPECT_THAT(inbox_.WaitFor(3), ElementsAre(1, 4, 6));
  EXPECT_EQ(other_.WaitFor(6).size(), 6U);
}

TEST_F(CourierTest, AWatchReachesOnlyTheReceiversThatItNames) {
  const auto everything = Start(inbox_);
  const auto brand = Start(other_, {.name = "brand", .only_watches = true});
  Add(1, kFiring, false, {"brand"});
  Add(2, kFiring);
  Add(3, kFiring, false, {"brand", "desk"});
  everything->Wake();
  brand->Wake();
  EXPECT_THAT(inbox_.WaitFor(2), ElementsAre(2, 3));
  EXPECT_THAT(other_.WaitFor(2), ElementsAre(1, 3));
}

TEST_F(CourierTest, EventsThatExpiredUnsentAreCountedAndTheirAlertsForgotten) {
  auto courier = Start(inbox_);
  Add(1, kFiring);
  courier->Wake();
  inbox_.WaitFor(1);
  courier.reset();
  Add(1, kEscalated);
  Add(1, kResolved);
  ASSERT_TRUE(store_->Tidy(Time(2h), 1h, Time(2h)).ok());
  Add(2, kFiring);
  courier = Start(inbox_);
  EXPECT_THAT(inbox_.WaitFor(2), ElementsAre(1, 4));
  Add(2, kEscalated);
  courier->Wake();
  inbox_.WaitFor(3);
  Add(1, kResolved);  // It would be sent if the alert still counted as open.
  Add(3, kFiring);
  courier->Wake();
  EXPECT_THAT(inbox_.WaitFor(4), ElementsAre(1, 4, 5, 7));
  EXPECT_EQ(courier->state().expired, 2U);
}

TEST_F(CourierTest, OpenAlertsAreRepeatedToOneThatForgets) {
  inbox_.habits.repeat_every = 1s;
  const auto courier = Start(inbox_);
  Add(1, kFiring);
  Add(1, kResolved);
  Add(2, kFiring);
  courier->Wake();
  const auto seqs = inbox_.WaitFor(5);
  EXPECT_THAT(std::span(seqs).last(2), testing::Each(3));
}

TEST_F(CourierTest, AMajorAlertOvertakesABacklogAndIsNotSentAgainAfterARestart) {
  inbox_.habits.pause = 1h;
  auto courier = Start(inbox_);
  AddBacklog(100'000);
  courier->Wake();
  EXPECT_THAT(inbox_.WaitFor(1), ElementsAre(100'001));
  courier.reset();

  other_.failures = 1'000'000;
  courier = Start(other_);
  EXPECT_EQ(courier->state().waiting, 100'000U);
  EXPECT_THAT(other_.WaitFor(2),
              testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(1)));
  EXPECT_EQ(courier->state().waiting, 100'000U);
}

TEST_F(CourierTest, TheMinimumSeverityAndRepeatsAreReadFromTheStore) {
  const auto all = Start(inbox_);
  const auto major = Start(other_, {.name = "other", .min_severity = Severity::kMajor});
  Changes changes{
      .events = {
          {.id = {1}, .seq = {1}},
          {.id = {2}, .seq = {2}, .evidence = {.severity = Severity::kMajor}, .same_as = {1}}}};
  ASSERT_TRUE(store_->Commit(changes, Time(1h)).ok());
  Add(2, kResolved);
  Add(1, kResolved);
  all->Wake();
  major->Wake();
  EXPECT_THAT(inbox_.WaitFor(2), ElementsAre(1, 4));
  EXPECT_THAT(other_.WaitFor(2), ElementsAre(2, 3));
}

TEST_F(CourierTest, AnAlertThatExpiresWhileItIsTriedIsNotEnded) {
  inbox_.failures = 1'000'000;
  const auto courier = Start(inbox_);
  Add(1, kFiring);
  Changes changes{.events = {{.id = {1}, .seq = {2}, .state = kResolved, .time = Time(2h)},
                             {.id = {2}, .seq = {3}, .time = Time(2h)}}};
  ASSERT_TRUE(store_->Commit(changes, Time(1h)).ok());
  courier->Wake();
  inbox_.WaitFor(1);
  ASSERT_TRUE(store_->Tidy(Time(2h), 1h, Time(2h)).ok());
  std::size_t tries = 1;
  while (tries < 8 && inbox_.WaitFor(tries).back() == 1) ++tries;
  EXPECT_EQ(inbox_.WaitFor(tries).back(), 3U);
}

}  // namespace
}  // namespace groundswell::notify
