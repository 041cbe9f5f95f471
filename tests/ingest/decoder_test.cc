#include "ingest/decoder.h"

#include <gmock/gmock.h>

#include "codec/native.h"
#include "ingest/batch_builder.h"
#include "ingest/reading.h"

namespace groundswell::ingest {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kTime = "2024-03-04T09:12:05.000Z";

TEST(Native, ReadsEveryMember) {
  EXPECT_EQ(
      DecodeOne(R"({"id":18446744073709551615,"text":"smoke","time":"2024-03-04T10:12:05+01:00",
                          "author":7,"handle":"ann","lang":"en","url":"https://a.example/1","repost":true})"),
      (Seen{.id = "18446744073709551615",
            .text = "smoke",
            .time = kTime,
            .author = "7",
            .handle = "ann",
            .lang = "en",
            .url = "https://a.example/1",
            .repost = true}));
  EXPECT_EQ(DecodeOne(R"({"delete":"p1","time":1709543525})"),
            (Seen{.fate = Fate::kDelete, .id = "p1", .time = kTime}));
  EXPECT_EQ(DecodeOne(R"({"takedown":"ann"})"), (Seen{.fate = Fate::kTakedown, .author = "ann"}));
}

TEST(Native, AnErasuresTimeIsReadAsAPostsIs) {
  const Options options{.times = {.zone = absl::FixedTimeZone(3600)}};
  EXPECT_EQ(DecodeOne(R"({"delete":"1","time":"2024-03-04 10:12:05"})", options).time, kTime);
  EXPECT_EQ(DecodeOne(R"({"takedown":"ann","time":"4 March 2024 10:12:05"})", options).time, kTime);
  EXPECT_EQ(DecodeOne(R"({"delete":"1","time":"soon"})"), (Seen{.fate = Fate::kDelete, .id = "1"}));
}

TEST(Native, AHandleStandsInForAMissingAuthor) {
  EXPECT_EQ(DecodeOne(R"({"text":"smoke","handle":"ann"})").author, "ann");
  EXPECT_EQ(DecodeOne("\x12\x01z\x42\x02jo").author, "jo");
}

TEST(Native, WhatIsWrittenIsReadBack) {
  const Post post{.id = "1",
                  .text = "a \"b\"\n\\ é\x01",
                  .author = "7",
                  .handle = "ann",
                  .lang = "fr",
                  .url = "u",
                  .time = ParseTime(kTime),
                  .repost = true};
  const Options mapped{.text_field = "author"};
  EXPECT_EQ(
      DecodeOne(codec::WriteNative({.post = post}), mapped),
      (Seen{Fate::kAccepted, "1", std::string(post.text), kTime, "7", "ann", "fr", "u", "", true}));
  EXPECT_EQ(DecodeOne(codec::WriteNative({Fate::kDelete, {.id = "1"}})),
            (Seen{.fate = Fate::kDelete, .id = "1"}));
  EXPECT_EQ(DecodeOne(codec::WriteNative({.fate = Fate::kBadTime, .reason = "why"})),
            (Seen{.fate = Fate::kBadTime, .text = "why"}));
}

TEST(Decoder, ARejectedRecordKeepsItsBytesApartFromThePost) {
  RawBatch raw;
  raw.Append({}, std::nullopt, "{\xff");
  const RecordBatch batch = Decode(std::move(raw));
  EXPECT_EQ(batch.records.at(0).rejected->bytes, "{\xff");
  for (const auto field : kPostStrings) EXPECT_EQ(batch.records[0].post.*field, "");
}

TEST(Decoder, HalvesOfACharacterInTwoCellsAreNotUtf8) {
  RawBatch raw;
  raw.Append({}, std::nullopt, Parsed{.post = {.text = "caf\xc3", .author = "\xa9"}});
  EXPECT_EQ(Decode(std::move(raw)).records.at(0).fate, Fate::kInvalidUtf8);
}

TEST(Native, ARejectionCannotPassForAPostOrSteerATerminal) {
  EXPECT_THAT(Texts(DecodeAll({R"({"rejected":"accepted"})",
                               R"({"rejected":"malformed","reason":"\u001b[2J"})"})),
              ElementsAre("<no_text>", "<no_text>"));
}

TEST(Ids, APostWithNoneIsNamedByItsContentIfTimedAndElseByItsPlace) {
  const std::string timed = R"({"text":"smoke","time":1709543525})";
  const auto seen =
      DecodeAll({timed, timed, R"({"text":"smoke"})", R"([{"text":"smoke"},{"text":"smoke"}])"});
  EXPECT_EQ(seen[0].id, seen[1].id);
  EXPECT_EQ(seen[2].id, "3");
  EXPECT_NE(seen[3].id, seen[4].id);
}

TEST(Outcomes, EachBadRecordHasOneAndCostsNoOther) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "<control>"},
      {"null", "<malformed>"},
      {"[]", "<malformed>"},
      {"{}", "<no_text>"},
      {R"({"text":" "})", "<no_text>"},
      {R"({"text":null})", "<no_text>"},
      {R"({"text":"https://a.example/x"})", "https://a.example/x"},
      {"{\"text\":\"caf\xE9\"}", "<invalid_utf8>"},
      {R"({"text":"cut \ud83d"})", "cut \uFFFD"},
      {R"({"text":"cut)", "<malformed>"},
      {R"({"text":"a","time":"soon"})", "<bad_time>"},
      {R"({"text":"a","time":true})", "<bad_time>"},
      {R"({"text":")" + std::string(BatchBuilder::kLongestText + 1, 'a') + "\"}", "<too_large>"},
      {R"({"text":"a","id":")" + std::string(BatchBuilder::kLongestField + 1, 'a') + "\"}",
       "<too_large>"},
      {R"({"text":"a","pad":")" + std::string(RawBatch::kLargestRecord, 'a') + "\"}",
       "<too_large>"},
      {R"({"text":"a","x":)" + std::string(60, '[') + std::string(60, ']') + "}", "a"},
      {R"({"text":"a","x":)" + std::string(100'000, '[') + std::string(100'000, ']') + "}",
       "<too_deep>"},
  };
  std::vector<std::string> records;
  std::vector<std::string> expected;
  for (const auto& [record, outcome] : cases) {
    records.insert(records.end(), {record, R"({"text":"next"})"});
    expected.insert(expected.end(), {outcome, "next"});
  }
  EXPECT_EQ(Texts(DecodeAll(records)), expected);
}

TEST(Outcomes, APageOfEndlessItemsIsCutOff) {
  std::string page = "[{}";
  for (std::size_t i = 0; i < 2 * BatchBuilder::kMostPageItems; ++i) page += ",{}";
  const auto seen = DecodeAll({page + "]"});
  EXPECT_EQ(seen.size(), BatchBuilder::kMostPageItems + 1);
  EXPECT_EQ(seen.back().fate, Fate::kTooLarge);
}

TEST(Flat, FindsUsualNamesInAnySpellingAndPrefersTheBest) {
  EXPECT_EQ(
      DecodeOne(
          R"j({"Title":"no","Tweet ID":5,"Content":"smoke","Date (UTC)":"2024-03-04","Time":"09:12:05",
                          "user":{"id":7,"username":"ann"},"Language":"en","is_retweet":true,"meta":{}})j"),
      (Seen{.id = "5",
            .text = "smoke",
            .time = kTime,
            .author = "7",
            .handle = "ann",
            .lang = "en",
            .repost = true}));
}

TEST(Flat, FollowsAMappingOfPaths) {
  const Options options{.id_field = "k",
                        .text_field = "doc.lines.1",
                        .time_field = "at.s",
                        .author_field = "by",
                        .label_field = "doc.topic"};
  EXPECT_EQ(
      DecodeOne(
          R"({"k":1,"id":2,"text":"no","doc":{"lines":["a","smoke"],"topic":3},"at.s":1709543525,"by":"ann"})",
          options),
      (Seen{.id = "1", .text = "smoke", .time = kTime, .author = "ann", .label = "3"}));
  EXPECT_THAT(DecodeOne(R"({"body":"smoke"})", options).text, HasSubstr("doc.lines.1"));
  EXPECT_EQ(DecodeOne(R"({"delete":"1"})", options).fate, Fate::kDelete);
  EXPECT_THAT(DecodeOne(R"({"words":"smoke"})").text, HasSubstr("--text-field"));
}

TEST(Flat, LetterCaseMattersNeitherInGivenNamesNorInAnAuthorsObject) {
  EXPECT_EQ(DecodeOne(R"({"ID":1,"Said":"smoke","Seen At":1709543525,"User":{"id":7}})",
                      {.text_field = "said", .time_field = "seen_at"}),
            (Seen{.id = "1", .text = "smoke", .time = kTime, .author = "7"}));
}

TEST(Flat, ATitleStandsInForAMissingText) {
  EXPECT_THAT(Texts(DecodeAll({R"({"title":"a","text":""})", R"({"title":"a","post":7})",
                               R"({"title":"a","selftext":"b"})"})),
              ElementsAre("a", "a", "a\nb"));
}

TEST(Flat, OpensWrappers) {
  const auto seen =
      DecodeAll({R"({"data":[{"id":"1","text":"a","time":1709543525},{"id":"2"},3]})"});
  EXPECT_THAT(Texts(seen), ElementsAre("a", "<no_text>", "<malformed>"));
  EXPECT_EQ(seen[0], (Seen{.id = "1", .text = "a", .time = kTime}));
}

// Written by hand, so that a change of field numbers shows.
const std::string kMessage =
    "\x0a\x02p1\x12\x05smoke\x18\x88\x95\xf0\xc5\xe0\x31\x22\x03"
    "ann\x2a\x02"
    "en\x38\x01"s;
const std::string kFrame = "\0\0\0\0\x07"s;

TEST(Protobuf, IsReadBareOrFramed) {
  const Seen expected{
      .id = "p1", .text = "smoke", .time = kTime, .author = "ann", .lang = "en", .repost = true};
  EXPECT_EQ(DecodeOne(kMessage), expected);
  EXPECT_EQ(DecodeOne(kFrame + '\0' + kMessage), expected);
  EXPECT_EQ(DecodeOne(kFrame + "\x04\x02\x06" + kMessage), expected);
  EXPECT_EQ(DecodeOne("\x0a\x02p1\x48\x01"), (Seen{.fate = Fate::kDelete, .id = "p1"}));
  EXPECT_EQ(DecodeOne("\x22\x02jo\x48\x02"), (Seen{.fate = Fate::kTakedown, .author = "jo"}));
}

TEST(Protobuf, AnIdWhoseLengthLooksLikeABraceIsNoJson) {
  EXPECT_EQ(DecodeOne("\x0a{" + std::string(123, '7') + "\x12\x01z").text, "z");
}

TEST(Protobuf, BadMessagesAreRejected) {
  EXPECT_THAT(Texts(DecodeAll({kMessage.substr(0, 8), "\x12\x01\xff", kFrame + "avro"})),
              ElementsAre("<malformed>", "<invalid_utf8>", "<malformed>"));
}

TEST(Protobuf, AFileHoldsMessagesAfterTheirLengths) {
  const std::string one = static_cast<char>(kMessage.size()) + kMessage;
  const std::string large = "\xcb\x01\x12\xc8\x01" + std::string(200, 'z');
  EXPECT_THAT(
      Texts(SplitAll(one + large + one.substr(0, 9), {.layout = Layout::kProtobuf}, {}, 7).records),
      ElementsAre("smoke", std::string(200, 'z'), "<malformed>"));
}

TEST(Json, WhatCommonWritersBendReadsLikeTheCleanRecord) {
  const Seen clean{.id = "12", .text = "NaN 123456789012345678901"};
  for (
      const char* record :
      {R"({"id":12.0,"text":"NaN 123456789012345678901"})",
       R"({"id":12,"text":"NaN 123456789012345678901","author":NaN})",
       R"({"a":["\"",-Infinity,123456789012345678901234567890],"id":12,"text":"NaN 123456789012345678901"})",
       "\xEF\xBB\xBF"
       R"({"id":12,"text":"NaN 123456789012345678901"})"}) {
    EXPECT_EQ(DecodeOne(record), clean) << record;
  }
  EXPECT_EQ(DecodeOne(R"({"id":123456789012345678901234567890,"text":"a"})").id,
            "123456789012345678901234567890");
}

TEST(Json, NestsExactlyAsDeepAsTheLimitSays) {
  const auto nested = [](std::size_t levels) {
    return R"({"text":"a","b":)" + std::string(levels - 1, '[') + "1" +
           std::string(levels - 1, ']') + "}";
  };
  EXPECT_THAT(Texts(DecodeAll({nested(64), nested(65)})), ElementsAre("a", "<too_deep>"));
}

TEST(Json, AnAnswersOwnMessageIsNoPost) {
  EXPECT_THAT(Texts(DecodeAll({R"({"message":"OK","data":[{"text":"a"},{"text":"b"}]})",
                               R"({"message":"OK","data":{"items":[{"body":"c"}]}})",
                               R"({"message":"d","data":[{"size":1}]})",
                               R"({"message":"e","user":"jo","items":[{"text":"a caption"}]})"})),
              ElementsAre("a", "b", "c", "d", "e"));
}

TEST(Confluent, FramesJson) {
  EXPECT_EQ(DecodeOne(kFrame + R"({"id":"1","text":"smoke"})"), (Seen{.id = "1", .text = "smoke"}));
}

}  // namespace
}  // namespace groundswell::ingest
