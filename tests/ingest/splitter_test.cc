#include "ingest/framing/splitter.h"

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "ingest/reading.h"

namespace groundswell::ingest {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> TextsOf(std::string_view bytes, const Options& options = {}) {
  const Split split = SplitAll(bytes, options);
  EXPECT_EQ(split.error, "");
  EXPECT_EQ(SplitAll(bytes, options, Layout::kUnknown, 1).records, split.records)
      << "a byte at a time";
  return Texts(split.records);
}

TEST(Splitter, EveryLayoutGivesTheSameTexts) {
  for (const std::string_view bytes : {
           "{\"text\":\"a }\"}\n\n{\"text\":\"b \\\"\"}",
           "\uFEFF{\"text\":\"a }\"}\r\n{\"text\":\"b \\\"\"}\r\n",
           "{\"text\":\"a }\"}\r{\"text\":\"b \\\"\"}\r",
           R"([{"text":"a }"},{"text":"b \""}])",
           "[\n {\n  \"text\": \"a }\",\n  \"x\": [\n {}]\n },\n {\"text\": \"b \\\"\"},\n]",
           "[{\"text\":\"a }\"}]\n[]\n[{\"text\":\"b \\\"\"}]\n",
           "{\n\"text\": \"a }\",\n\"x\": [\n{},\n{}\n]\n}\n{\n\"text\": \"b \\\"\"\n}",
           "{\"text\":\"a }\"},\n{\"text\":\"b \\\"\"},\n",
           R"(window.YTD.tweets.part0 = [{"tweet":{"text":"a }"}},{"tweet":{"text":"b \""}}])",
           "a }\n \nb \"\n",
           "Text\na }\n\"b \"\"\"\n",
       }) {
    EXPECT_THAT(TextsOf(bytes), ElementsAre("a }", "b \"")) << bytes;
  }
  EXPECT_THAT(TextsOf(""), IsEmpty());
}

TEST(Splitter, ABrokenValueCostsOnlyItself) {
  EXPECT_THAT(TextsOf("{\"text\":\"cu\n{\"text\":\"a\"}\n{\"te"),
              ElementsAre("<malformed>", "a", "<malformed>"));
  EXPECT_THAT(TextsOf("xt\":\"tail\"}\n{\"text\":\"a\"}\n"), ElementsAre("<malformed>", "a"));
  EXPECT_THAT(TextsOf("[\n {\"text\":\"cu\n {\"text\":\"a\",\n {\"text\":\"b\"},\n 7]"),
              ElementsAre("<malformed>", "<malformed>", "b", "<malformed>"));
  EXPECT_THAT(TextsOf(R"([{"text":"a"},)"), ElementsAre("a", "<malformed>"));
}

TEST(Splitter, AnOversizedRecordCostsOnlyItself) {
  const std::string large(RawBatch::kLargestRecord + 9, 'z');
  for (const std::string& bytes : {R"({"text":")" + large + "\"}\n{\"text\":\"a\"}",
                                   R"([{"text":")" + large + R"("},{"text":"a"}])", large + "\na",
                                   "id,text\n1," + large + "\n2,a"}) {
    EXPECT_THAT(Texts(SplitAll(bytes).records), ElementsAre("<too_large>", "a"))
        << bytes.substr(0, 20);
  }
}

TEST(Splitter, ProseIsNeitherJsonNorATable) {
  EXPECT_THAT(TextsOf("[BREAKING] fire, smoke\nsend a, message\nmessage\n"),
              ElementsAre("[BREAKING] fire, smoke", "send a, message", "message"));
  EXPECT_THAT(TextsOf("id,text\n", {.layout = Layout::kText}), ElementsAre("id,text"));
}

TEST(Splitter, WhatIsMeantAsJsonIsNotReadAsProse) {
  for (const std::string_view bytes : {"{'text': 'a'}\n{'text': 'b'}\n", "[\n \"a\",\n \"b\"\n]\n"})
    EXPECT_THAT(TextsOf(bytes), ElementsAre("<malformed>", "<malformed>")) << bytes;
}

TEST(Splitter, ReadsMastodonsEventsAsTheyCome) {
  const std::string events =
      ":)\nevent: update\n"
      R"(data: {"id":"11","content":"<p>a</p>","account":{"acct":"ann"}})"
      "\n\n:thump\nevent: delete\ndata: 11\n\nevent: filters_changed\ndata: undefined\n\ncut\n";
  EXPECT_THAT(TextsOf(events), ElementsAre("a", "<delete>", "<control>", "<malformed>"));
  EXPECT_EQ(SplitAll(events).records[1].id, "11");
  int records = 0;
  Splitter live({}, Layout::kUnknown, [&records](std::int64_t, const RawContent&) { ++records; });
  ASSERT_TRUE(live.Add(events).ok());
  EXPECT_EQ(records, 4);
}

TEST(Splitter, AJsonLineComesOutWithoutWaitingForTheNext) {
  int records = 0;
  Splitter splitter({}, Layout::kUnknown,
                    [&records](std::int64_t, const RawContent&) { ++records; });
  ASSERT_TRUE(splitter.Add("{\"text\":\"a\"}\n").ok());
  EXPECT_EQ(records, 1);
}

TEST(Splitter, OtherEncodingsAreNamedNotGuessed) {
  const std::string utf16 =
      "\xFF\xFE"
      "c\0a\0f\0\xE9\0\n\0"s;
  EXPECT_THAT(TextsOf(utf16), ElementsAre("café"));
  EXPECT_THAT(Texts(SplitAll(utf16, {}, Layout::kUnknown, 1).records), ElementsAre("café"));
  EXPECT_THAT(SplitAll(utf16.substr(2)).error, HasSubstr("--encoding"));
  EXPECT_THAT(TextsOf(utf16, {.encoding = "utf-16"}), ElementsAre("café"));
  EXPECT_THAT(SplitAll("id,text\n1,tea\n2,caf\xE9\n").error, HasSubstr("--encoding"));
  EXPECT_THAT(TextsOf("thé\ncaf\xE9\n"), ElementsAre("thé", "<invalid_utf8>"));
  EXPECT_THAT(TextsOf("caf\xE9", {.encoding = "windows-1252"}), ElementsAre("café"));
}

const std::string kTable =
    "id,created_at,user,text,topic\n"
    "1,2024-03-04 09:12,ann,\"fire\nand \"\"smoke\"\"\",t1\n"
    "2,2024-03-14 10:00,bo,rain,t2\n";

TEST(Table, ReadsQuotedCellsLabelsAndLineNumbers) {
  const Split split = SplitAll(kTable, {.label_field = "Topic"});
  EXPECT_THAT(split.records, ElementsAre(Seen{.id = "1",
                                              .text = "fire\nand \"smoke\"",
                                              .time = "2024-03-04T09:12:00.000Z",
                                              .author = "ann",
                                              .label = "t1"},
                                         Seen{.id = "2",
                                              .text = "rain",
                                              .time = "2024-03-14T10:00:00.000Z",
                                              .author = "bo",
                                              .label = "t2"}));
  EXPECT_THAT(split.numbers, ElementsAre(2, 4));
}

TEST(Table, AsPeopleSaveItGivesTheSame) {
  const auto with =
      [](std::initializer_list<std::pair<absl::string_view, absl::string_view>> changes) {
        return absl::StrReplaceAll(kTable, changes);
      };
  for (const std::string& bytes :
       {with({{",", ";"}}),
        with({{",", "\t"}}),
        with({{",", "|"}}),
        with({{",", ", "}}),
        with({{"\n", "\r\n"}}),
        with({{"\n", "\r"}}),
        with({{"\n", "\r\r\n"}}),
        with({{"created_at", " Created At "}, {"text", "TEXT"}}),
        with({{"t1\n", "t1,\n,,,,\n\n"}}),
        with({{"t1\n", "t1\nid,created_at,user,text,topic\n"}}),
        with({{"t1\n", "t1\nID,Created_At,User,Text,Topic\n"}}),
        with({{"2024-03-14 10:00", "45365.4166666667"}}),
        with({{"created_at", "date,time"}, {"4 ", "4 00:00:00,"}}),
        with({{"created_at", "date,time"}, {"4 09:12", "4,9.12"}, {"4 10:00", "4,10 AM"}}),
        with({{"created_at", "date,time"}, {"2024-03-04 ", "45355,"}, {"2024-03-14 ", "45365,"}}),
        "sep=,\nContent,of March\n\n" + kTable,
        with({{"2024-03-04", "04/03/2024"}, {"2024-03-14", "14/03/2024"}}),
        with({{"2024-03-04", "3/4/24"}, {"2024-03-14", "3/14/24"}}),
        with({{"2024-03-04 09:12", "45355.3833333333"}, {"2024-03-14 10:00", "45365.4166666667"}}),
        with({{"created_at", "date,time"}, {"4 ", "4,"}})}) {
    EXPECT_EQ(SplitAll(bytes).records, SplitAll(kTable).records) << bytes;
  }
}

TEST(Table, WhatIsUnclearNamesTheFlag) {
  const std::string dates = "text,time\na,01/02/2024\nb,02/02/2024\n";
  EXPECT_THAT(SplitAll(dates).error, testing::AllOf(HasSubstr("line 2"), HasSubstr("01/02/2024"),
                                                    HasSubstr("--date-order")));
  EXPECT_EQ(SplitAll(dates, {.times = {DateOrder::kDayFirst}}).records[0].time,
            "2024-02-01T00:00:00.000Z");
  EXPECT_THAT(SplitAll("nr,words\n1,a\n").error,
              testing::AllOf(HasSubstr("nr, words"), HasSubstr("--text-field")));
  EXPECT_THAT(TextsOf("nr,words\n1,a\n", {.text_field = "words"}), ElementsAre("a"));
  EXPECT_THAT(SplitAll(kTable, {.time_field = "when"}).error, HasSubstr("--time-field"));
  EXPECT_THAT(SplitAll("1;a\n2;b\n").error, HasSubstr("--columns"));
  EXPECT_THAT(TextsOf("1;a\n2;b\n", {.columns = {"id", "text"}}), ElementsAre("a", "b"));
}

TEST(Table, AStrayQuoteOrSeparatorCostsAtMostItsLine) {
  EXPECT_THAT(TextsOf("id,text\n1,\"open\n2,b\n3,\"c, d\"\n4,e, f\n5,say \"g\"\n6,\"cut"),
              ElementsAre("<malformed>", "b", "c, d", "<malformed>", "say \"g\"", "<malformed>"));
  EXPECT_THAT(TextsOf("id\ttext\n1\t\"open\n2\t\"a\" b\n3\tc\n"),
              ElementsAre("\"open", "\"a\" b", "c"));
  EXPECT_THAT(TextsOf("id\ttext\n1\t\"open\n2\tb\n3\tshut\"\n4\t\"two\nlines\"\n"),
              ElementsAre("\"open", "b", "shut\"", "two\nlines"));
  EXPECT_THAT(TextsOf("id,text\n1,a\rb\n2,c\n"), ElementsAre("a\rb", "c"));
}

TEST(Table, LinesThatEndInAReturnKeepTheirNumbersAfterAStrayQuote) {
  EXPECT_THAT(SplitAll("id,text\r1,\"a\nb\r2,c\r3,d\r").numbers, ElementsAre(2, 3, 4));
}

TEST(Splitter, IdsThatASpreadsheetLostDoNotCollide) {
  for (const std::string row : {"5.70306E+17,a\n", "5.70306e+17,a\n", "NA,a\n"}) {
    const auto seen = SplitAll(std::string("id,text\n").append(row).append(row)).records;
    EXPECT_NE(seen[0].id, seen[1].id) << row;
  }
  for (const std::string line :
       {R"({"id":5.70306e17,"text":"a"})", R"({"id":"5.70306E+17","body":"a"})"}) {
    EXPECT_THAT(DecodeAll({line, line}),
                ElementsAre(Seen{.id = "1", .text = "a"}, Seen{.id = "2", .text = "a"}));
  }
  EXPECT_EQ(SplitAll("id,text\n5.70306133677761e+17,a\n").records[0].id, "5.70306133677761e+17");
}

TEST(Table, AZoneColumnIsUsedOrNamesTheFlag) {
  const auto read = [](const std::string& cells, const Options& options = {}) {
    const Seen seen = SplitAll("tweet,created_at,timezone\na," + cells, options).records[0];
    return seen.fate == Fate::kAccepted ? seen.time : seen.text;
  };
  for (const char* cells :
       {"2024-03-04 08:00:00 CST,+0800", "2024-03-04 09:00,JST", "2024-03-04 02:00,UTC+2",
        "2024-03-04 00:00Z,Asia/Tokyo", "1709510400,Asia/Tokyo"}) {
    EXPECT_EQ(read(cells), "2024-03-04T00:00:00.000Z") << cells;
  }
  for (const char* cells :
       {"2024-03-04 09:00,Asia/Tokyo", "2024-03-04 09:00,Etc/GMT-9", "2024-03-04 09:00,9"}) {
    EXPECT_THAT(read(cells), HasSubstr("--time-zone")) << cells;
    EXPECT_EQ(read(cells, {.times = {.zone = absl::FixedTimeZone(9 * 3600)}}),
              "2024-03-04T00:00:00.000Z");
  }
}

TEST(Table, ATitleStandsInForAnEmptyText) {
  EXPECT_THAT(TextsOf("title,body\na,\nb,c\nd,[removed]\n"), ElementsAre("a", "c", "d"));
  EXPECT_THAT(TextsOf("id,title\n1,a\n"), ElementsAre("a"));
  EXPECT_THAT(TextsOf("title,body\na,\n", {.text_field = "body"}), ElementsAre("<no_text>"));
}

}  // namespace
}  // namespace groundswell::ingest
