#include <gtest/gtest.h>

#include <random>

#include "core/hash.h"
#include "core/ids.h"
#include "core/time.h"

namespace groundswell {
namespace {

using namespace std::chrono_literals;

// Stored keys are made with it, so a change of value would lose every id and term.
TEST(Hash, HasThePublishedValuesOfXxh3) {
  EXPECT_EQ(Hash(""), 0x2D06800538D394C2U);
  EXPECT_EQ(Hash("abc"), 0x78AF5F94892F3950U);
}

TEST(Ids, ReadBackAsWritten) {
  EXPECT_EQ(ToString(TopicId{2041}), "t2041");
  EXPECT_EQ(ParseTopicId("t2041"), TopicId{2041});
  EXPECT_EQ(ParseAlertId("a17"), AlertId{17});
  for (const char* wrong : {"", "t", "2041", "a17", "t-1", "t1x", "t99999999999999999999"}) {
    EXPECT_FALSE(ParseTopicId(wrong)) << wrong;
  }
}

TEST(Time, ReadsBackAsWritten) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 10'000; ++i) {
    const Time time = FromMillis(static_cast<std::int64_t>(random() % 253'402'300'800'000));
    ASSERT_EQ(ParseTime(FormatTime(time)), time) << FormatTime(time);
  }
}

TEST(Time, EachSpellingOfOneMomentIsTheSame) {
  for (const char* text :
       {"2018-10-10T20:19:24.000Z", "2018-10-10T22:19:24+02:00", "Wed Oct 10 20:19:24 +0000 2018",
        "1539202764", "1539202764000", "1539202764000000"}) {
    EXPECT_EQ(ParseTime(text), FromMillis(1'539'202'764'000)) << text;
  }
}

TEST(Time, RefusesWhatIsNoTime) {
  for (const char* text : {"", "soon", "2023-02-29T00:00:00.000Z", "2024-01-01T24:00:00.000Z", "-5",
                           "nan", "infinite-future"}) {
    EXPECT_FALSE(ParseTime(text)) << text;
  }
}

TEST(Duration, NeedsAUnit) {
  EXPECT_EQ(ParseDuration("1h30m"), 90min);
  EXPECT_EQ(ParseDuration("30d"), 720h);
  EXPECT_FALSE(ParseDuration("5"));
  EXPECT_FALSE(ParseDuration("-5s"));
}

}  // namespace
}  // namespace groundswell
