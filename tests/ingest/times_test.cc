#include "ingest/times.h"

#include <gmock/gmock.h>

namespace groundswell::ingest {
namespace {

using testing::HasSubstr;

std::string Read(std::string_view text, const TimeHints& hints = {}) {
  const TimeReading reading = ReadTime(text, hints);
  return reading.time ? FormatTime(*reading.time) : std::string(reading.problem);
}

TEST(Times, AllSpellingsOfOneMomentAgree) {
  for (const char* text : {"2024-03-14T21:12:05Z",
                           "2024-03-14t21:12:05.000z",
                           "2024-03-14T22:12:05+01:00",
                           "2024-03-15T02:42:05+0530",
                           "2024-03-14 13:12:05 -0800",
                           "2024-03-14 21:12:05+00",
                           " 2024/03/14 21:12:05 ",
                           "2024-03-14 14:12:05 PDT",
                           "1710450725",
                           "1710450725.0",
                           "1710450725000",
                           "1710450725000000",
                           "1710450725000000000",
                           "Thu Mar 14 21:12:05 +0000 2024",
                           "Thu, 14 Mar 2024 21:12:05 GMT",
                           "14/03/2024 21:12:05",
                           "3/14/24 9:12:05 PM",
                           "3/14/2024, 9:12:05\u202fPM",
                           "14.03.2024 21:12:05",
                           "14-MAR-24 21:12:05",
                           "March 14th, 2024 at 9:12:05 pm",
                           "9:12:05 PM - 14 Mar 2024",
                           "21:12:05 14-03-2024",
                           "2024年3月14日 21:12:05",
                           "20240314211205",
                           "20240314t211205z",
                           "20240314 211205",
                           "2024-03-14_21:12:05",
                           "14.3.2024 21.12.05",
                           "2024-03-14 9:12:05 p.m.",
                           "14/3/2024, 9:12:05 p.\u00a0m.",
                           "2024-03-14T22:12:05+01:00[Europe/Amsterdam]",
                           "20240314T211205Z",
                           "Thu Mar 14 2024 22:12:05 GMT+0100 (Central European Standard Time)"}) {
    EXPECT_EQ(Read(text), "2024-03-14T21:12:05.000Z") << text;
  }
}

TEST(Times, KeepsFractionsAndKnowsNoonFromMidnight) {
  EXPECT_EQ(Read("2024-03-14 21:12:05,3"), "2024-03-14T21:12:05.300Z");
  EXPECT_EQ(Read("2024-03-14T21:12:05.123999Z"), "2024-03-14T21:12:05.123Z");
  EXPECT_EQ(Read("3/14/2024 12:01 AM"), "2024-03-14T00:01:00.000Z");
  EXPECT_EQ(Read("3/14/2024 12:01 PM"), "2024-03-14T12:01:00.000Z");
  EXPECT_EQ(Read("3/14/2024 12 a.m."), "2024-03-14T00:00:00.000Z");
  EXPECT_EQ(Read("March 14, 2024 9pm"), "2024-03-14T21:00:00.000Z");
  EXPECT_EQ(Read("14/03/2024 21h12"), "2024-03-14T21:12:00.000Z");
  EXPECT_EQ(Read("202403142112"), "2024-03-14T21:12:00.000Z");
  EXPECT_EQ(Read("20240314"), "2024-03-14T00:00:00.000Z");
}

TEST(Times, DayAndMonthAreNeverGuessed) {
  EXPECT_THAT(Read("01/02/2024"), HasSubstr("--date-order"));
  EXPECT_EQ(Read("01/02/2024", {.order = DateOrder::kDayFirst}), "2024-02-01T00:00:00.000Z");
  EXPECT_EQ(Read("01/02/2024", {.order = DateOrder::kMonthFirst}), "2024-01-02T00:00:00.000Z");
  EXPECT_EQ(Read("02/02/2024"), "2024-02-02T00:00:00.000Z");
  EXPECT_THAT(Read("14/02/2024", {.order = DateOrder::kMonthFirst}), HasSubstr("--date-order"));
}

TEST(Times, AGivenZoneFillsInOnlyWhatIsMissing) {
  const TimeHints hints{.zone = ReadOffset("+08:00")};
  EXPECT_EQ(Read("2024-03-14 08:00", hints), "2024-03-14T00:00:00.000Z");
  EXPECT_EQ(Read("2024-03-14 08:00 CST", hints), "2024-03-14T00:00:00.000Z");
  EXPECT_EQ(Read("2024-03-14 08:00 UTC", hints), "2024-03-14T08:00:00.000Z");
  EXPECT_EQ(Read("2024-03-14 8:00 p.m.", hints), "2024-03-14T12:00:00.000Z");
  EXPECT_THAT(Read("2024-03-14 08:00 CST"), HasSubstr("--time-zone"));
}

TEST(Times, RefusesWhatIsNoTime) {
  for (const char* text :
       {"", "soon", "2024-02-30", "2024-03-14 25:00", "2024-03-14 13:00 PM", "1969-12-31", "09:12",
        "-5", "1.71045E+09", "1.71045e+09", "2024-03-14 21", "nan", "2024-03-14 10:00 +99",
        "2024-03", "2024-03-14 10:00:99"}) {
    EXPECT_FALSE(ReadTime(text, {}).time) << text;
    EXPECT_NE(ReadTime(text, {}).problem, "") << text;
  }
}

}  // namespace
}  // namespace groundswell::ingest
