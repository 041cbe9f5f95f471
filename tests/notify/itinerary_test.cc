#include "notify/itinerary.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace groundswell::notify {
namespace {

using enum AlertState;
using enum Severity;
using testing::ElementsAre;
using Seqs = std::vector<std::uint64_t>;

// An outbox, and a courier with no thread.
class Round {
 public:
  explicit Round(ItineraryOptions options = {}) : itinerary_(std::move(options), {}) {}

  store::EventOutline& Add(std::uint64_t id, AlertState state, Severity severity = kNormal,
                           std::uint64_t same_as = 0) {
    outbox_.push_back({{outbox_.size() + 1}, {id}, state, severity, {same_as}});
    return outbox_.back();
  }
  void Restart(ItineraryOptions options) { itinerary_ = {std::move(options), itinerary_.cursor()}; }
  void Look() {
    while (itinerary_.has_room() && unseen() > 0) itinerary_.See(outbox_[itinerary_.seen().value]);
  }
  Seqs Send(std::size_t most = SIZE_MAX) {
    Seqs sent;
    for (Look(); sent.size() < most && itinerary_.Next(); Look()) {
      sent.push_back(itinerary_.Next()->value);
      itinerary_.Arrived({sent.back()});
    }
    return sent;
  }

  [[nodiscard]] std::uint64_t unseen() const { return outbox_.size() - itinerary_.seen().value; }
  [[nodiscard]] std::uint64_t waiting() const { return itinerary_.Waiting(unseen()); }
  [[nodiscard]] const std::vector<store::EventOutline>& outbox() const { return outbox_; }
  Itinerary& itinerary() { return itinerary_; }

 private:
  std::vector<store::EventOutline> outbox_;
  Itinerary itinerary_;
};

TEST(Itinerary, AMinimumSeverityBringsTheEndingsOfWhatItLetThroughAndNoOthers) {
  for (const bool is_record : {false, true}) {
    Round round({.min_severity = kMajor, .is_record = is_record});
    round.Add(1, kFiring);
    round.Add(2, kFiring);
    round.Add(1, kEscalated, kMajor);
    round.Add(1, kEscalated);
    round.Add(2, kResolved, kMajor);
    round.Add(1, kResolved);
    EXPECT_THAT(round.Send(), ElementsAre(3, 6));
  }
}

void AddOneEventFoundTwice(Round& round) {
  round.Add(1, kFiring);
  round.Add(2, kFiring, kMajor, 1).receivers = {"desk"};
  round.Add(2, kResolved).receivers = {"desk"};
  round.Add(1, kResolved);
}

TEST(Itinerary, OneEventGivesOneNotificationToEachButARecord) {
  const std::pair<ItineraryOptions, Seqs> cases[] = {
      {{.receiver = "desk"}, {1, 4}},
      {{.receiver = "desk", .only_watches = true}, {2, 3}},
      {{.receiver = "desk", .min_severity = kMajor}, {2, 3}},
      {{.receiver = "desk", .is_record = true}, {1, 2, 3, 4}}};
  for (const auto& [options, expected] : cases) {
    Round round(options);
    AddOneEventFoundTwice(round);
    EXPECT_EQ(round.Send(), expected);
  }
}

TEST(Itinerary, ARepeatedEscalationIsSkippedButNotTheEndingOfAnAlertThatWasTold) {
  Round round;
  round.Add(1, kFiring);
  round.Add(2, kFiring);
  round.Add(2, kEscalated, kNormal, 1);
  round.Add(2, kResolved, kNormal, 1);
  round.Add(3, kFiring, kNormal, 1);
  round.Add(3, kEscalated);
  round.Add(3, kResolved);
  EXPECT_THAT(round.Send(), ElementsAre(1, 2, 4, 6, 7));
}

TEST(Itinerary, AMajorEventGoesFirstWithWhatItFollowsFrom) {
  Round round;
  for (const std::uint64_t id : {1, 2, 3}) round.Add(id, kFiring);
  round.Add(2, kEscalated, kMajor);
  round.Add(4, kFiring, kMajor, 3);
  round.Add(5, kFiring, kMajor);
  round.Add(2, kResolved, kMajor);
  round.Add(5, kRetracted, kMajor);
  EXPECT_THAT(round.Send(), ElementsAre(2, 3, 4, 6, 8, 1, 7));
}

TEST(Itinerary, TheOldestEventHasEveryTenthTurn) {
  Round round;
  for (std::uint64_t id = 1; id <= 22; ++id) round.Add(id, kFiring, id > 3 ? kMajor : kNormal);
  const Seqs sent = round.Send();
  EXPECT_THAT((Seqs{sent[0], sent[9], sent[19], sent[20], sent[21]}), ElementsAre(4, 1, 2, 22, 3));
}

TEST(Itinerary, AMajorEventIsFoundBehindAHundredThousand) {
  Round round;
  for (std::uint64_t id = 1; id <= 100'000; ++id) round.Add(id, kFiring);
  round.Add(100'001, kFiring, kMajor);
  EXPECT_THAT(round.Send(2), ElementsAre(100'001, 1));
  round.Restart({});
  EXPECT_EQ(round.waiting(), 99'999U);
  EXPECT_EQ(round.Send().size(), 99'999U);
}

TEST(Itinerary, ItLooksNoFurtherThanItHasRoom) {
  Round round({.most_planned = 3});
  for (std::uint64_t id = 1; id <= 5; ++id) round.Add(id, kFiring, id == 5 ? kMajor : kNormal);
  EXPECT_THAT(round.Send(), ElementsAre(1, 2, 5, 3, 4));
}

TEST(Itinerary, LoweringTheMinimumSendsNoFiringAfterItsEscalation) {
  Round round({.min_severity = kMajor});
  round.Add(1, kFiring, kMajor);
  round.Add(1, kResolved);
  round.Add(2, kFiring);
  round.Add(2, kEscalated, kMajor);
  round.Add(2, kResolved);
  EXPECT_THAT(round.Send(2), ElementsAre(1, 4));
  round.Restart({.most_planned = 1});
  EXPECT_THAT(round.Send(), ElementsAre(2, 5));
}

TEST(Itinerary, OfEventsThatExpireOnlyTheUnsentAreCountedAndOnlyTheSentAreEnded) {
  Round round;
  round.Add(1, kFiring);
  round.Add(2, kFiring, kMajor);
  round.Add(1, kResolved);
  round.Add(2, kResolved);
  EXPECT_THAT(round.Send(1), ElementsAre(2));
  round.itinerary().Replan();
  round.itinerary().Miss({2}, 2);
  EXPECT_THAT(round.Send(), ElementsAre(4));
  EXPECT_EQ(round.itinerary().expired(), 1U);
}

void AddAnyEvent(Round& round, std::vector<std::uint64_t>& open, std::mt19937& random) {
  const auto any_open = [&] { return open[random() % open.size()]; };
  const std::uint64_t same_as = !open.empty() && random() % 4 == 0 ? any_open() : 0;
  const auto state =
      open.empty() || random() % 4 == 0 ? kFiring : static_cast<AlertState>(random() % 4);
  const std::uint64_t id =
      state == kFiring ? open.emplace_back(round.outbox().size() + 1) : any_open();
  if (IsEnding(state)) std::erase(open, id);
  auto& event =
      round.Add(id, state, random() % 3 == 0 ? kMajor : kNormal, same_as == id ? 0 : same_as);
  event.delayed = random() % 10 == 0;
  if (id % 3 == 0) event.receivers = {id % 2 == 0 ? "desk" : "other"};
}

// The rules of docs/alerts.md, for a receiver that never falls behind.
Seqs Expected(const std::vector<store::EventOutline>& outbox, const ItineraryOptions& options) {
  Seqs seqs;
  std::set<AlertId> told;
  for (const store::EventOutline& event : outbox) {
    const bool addressed =
        event.receivers.empty() ? !options.only_watches : event.receivers[0] == "desk";
    const bool is_news = !event.delayed && !told.contains(event.same_as);
    bool gets =
        addressed && event.severity >= options.min_severity && (options.is_record || is_news);
    if (IsEnding(event.state)) {
      gets = told.erase(event.id) > 0 ||
             (addressed && options.is_record && options.min_severity == kNormal);
    } else if (gets) {
      told.insert(event.id);
    }
    if (gets) seqs.push_back(event.seq.value);
  }
  return seqs;
}

TEST(Itinerary, BacklogsAndRestartsChangeOnlyTheOrderBetweenAlerts) {
  int reordered = 0;
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const ItineraryOptions options{.receiver = "desk",
                                   .only_watches = seed % 7 == 0,
                                   .min_severity = seed % 3 == 0 ? kMajor : kNormal,
                                   .is_record = seed % 5 == 0,
                                   .most_planned = seed % 2 == 0 ? 1000 : 1 + random() % 30,
                                   .most_ahead = 1 + random() % 20,
                                   .most_in_a_row = 1 + random() % 9};
    Round round(options);
    std::vector<std::uint64_t> open;
    Seqs sent;
    for (int step = 0; step < 60; ++step) {
      for (auto count = random() % 10; count > 0; --count) AddAnyEvent(round, open, random);
      if (random() % 4 == 0) round.Restart(options);
      std::ranges::copy(round.Send(random() % 4), std::back_inserter(sent));
      const std::size_t left = Expected(round.outbox(), options).size() - sent.size();
      ASSERT_GE(round.waiting(), left);
      ASSERT_LE(round.waiting(), left + round.unseen());
      ASSERT_LE(round.itinerary().cursor().ahead.size(), options.most_ahead);
    }
    std::ranges::copy(round.Send(), std::back_inserter(sent));
    EXPECT_EQ(round.waiting(), 0U);
    EXPECT_TRUE(round.itinerary().cursor().ahead.empty());

    std::map<AlertId, std::uint64_t> latest;
    for (const std::uint64_t seq : sent)
      ASSERT_LT(std::exchange(latest[round.outbox()[seq - 1].id], seq), seq);
    const bool in_order = std::ranges::is_sorted(sent);
    ASSERT_TRUE(in_order || !options.is_record);
    reordered += in_order ? 0 : 1;
    std::ranges::sort(sent);
    ASSERT_EQ(sent, Expected(round.outbox(), options));
  }
  EXPECT_GT(reordered, 200);
}

}  // namespace
}  // namespace groundswell::notify
