#include <fmt/core.h>
#include <gmock/gmock.h>

#include <boost/json/serialize.hpp>

#include "ingest/envelopes.h"
#include "ingest/formats/avro.h"
#include "ingest/reading.h"

namespace groundswell::ingest {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kTime = "2024-03-04T09:12:05.000Z";
constexpr const char* kPost = R"({"id":7,"body":"smoke","author":"ann","created_at":1709543525})";

std::string Quoted(const std::string& json) {
  return boost::json::serialize(boost::json::string(json));
}
std::string With(const char* pattern, const std::string& inside) {
  std::string record = pattern;
  return record.replace(record.find('%'), 1, inside);
}

TEST(Envelopes, GiveThePostInside) {
  const Seen expected = DecodeOne(kPost);
  for (const char* const pattern :
       {R"({"schema":{"type":"struct"},"payload":%})", R"({"_index":"i","_id":"x","_source":%})",
        "[1.5,%]", R"({"hits":{"total":1,"hits":[{"_id":"x","_source":%}]}})",
        R"({"specversion":"1.0","id":"e","time":"2030-01-01T00:00:00Z","data":%})",
        R"({"schema":{"type":"struct"},"payload":{"before":null,"after":%,"op":"c","ts_ms":1}})",
        R"({"operationType":"insert","documentKey":{"_id":1},"fullDocument":%})"}) {
    EXPECT_EQ(DecodeOne(With(pattern, kPost)), expected) << pattern;
  }
  for (const char* const pattern :
       {R"({"@timestamp":"2030-01-01T00:00:00Z","message":%})", R"({"date":1.5,"log":%})",
        R"({"schema":{"type":"string"},"payload":%})"}) {
    EXPECT_EQ(DecodeOne(With(pattern, Quoted(kPost))), expected) << pattern;
  }
  EXPECT_EQ(DecodeOne(With(R"({"log":%})", Quoted(With(R"({"message":%})", Quoted(kPost))))),
            expected);
  EXPECT_EQ(DecodeOne(R"({"message":"{\"text\":\"cut"})").fate, Fate::kMalformed);
}

TEST(Envelopes, StandInForWhatThePostLacks) {
  EXPECT_EQ(DecodeOne(R"({"specversion":"1.0","id":"e","time":1709543525,"data":{"text":"a"}})"),
            (Seen{.id = "e", .text = "a", .time = kTime}));
  EXPECT_EQ(
      DecodeOne(
          R"({"_id":{"$oid":"f"},"text":"a","time":{"$date":{"$numberLong":"1709543525000"}}})"),
      (Seen{.id = "f", .text = "a", .time = kTime}));
}

TEST(Envelopes, CarryDeletesAndEdits) {
  for (const std::string& record :
       {R"({"op":"d","before":{"id":7,"body":null},"after":null})"s,
        R"({"id":7,"__deleted":"true"})"s, R"({"operationType":"delete","documentKey":{"_id":7}})"s,
        R"({"delete":{"_id":"7"}})"s, TombstoneOf("7"), TombstoneOf("\0\0\0\7"s),
        TombstoneOf(R"({"schema":{},"payload":{"id":7}})")}) {
    EXPECT_EQ(DecodeOne(record), (Seen{.fate = Fate::kDelete, .id = "7"})) << record;
  }
  const auto update = [](const char* before) {
    return Texts(DecodeAll({fmt::format(R"({{"op":"u","before":{},"after":{}}})", before, kPost)}));
  };
  EXPECT_THAT(update(R"({"id":7,"body":"fire"})"), ElementsAre("<edit>"));
  EXPECT_THAT(update(kPost), ElementsAre("smoke"));
  EXPECT_THAT(update("null"), ElementsAre("<edit>", "smoke"));
}

TEST(Exports, NeedNoFlag) {
  for (
      const char* const input : {
          R"({"id":1,"messages":[{"id":2,"date":"2024-03-04T12:12:05","date_unixtime":"1709543525",
               "from":"Ann","from_id":"ann","text":["smo",{"type":"bold","text":"ke"}]}]})",
          R"({"update_id":1,"message":{"message_id":2,"chat":{"id":3},"from":{"id":"ann"},"date":1709543525,"text":"smoke"}})",
          R"({"items":[{"id":"c","snippet":{"authorDisplayName":"A","authorChannelId":{"value":"ann"},
               "textDisplay":"smoke","publishedAt":"2024-03-04T09:12:05Z"}}]})",
          R"({"title":"Film","comments":[{"parent":"root","text":"smoke","author_id":"ann","author":"A","timestamp":1709543525}]})",
          R"({"cid":"c","text":"smoke","time":"2 days ago","author":"A","channel":"ann","time_parsed":1709543525.0})",
          R"({"feed":[{"post":{"uri":"at://ann/app.bsky.feed.post/1","author":{"did":"ann"},
               "record":{"text":"smoke"},"indexedAt":"2024-03-04T09:12:05Z"}}]})",
          R"({"found":{"rows":[{"text":"smoke","user":"ann","ts":1709543525}]}})",
          "id,creation_time,post_owner.id,text\n1,2024-03-04T09:12:05Z,ann,smoke\n",
          "Page Name,User Name,Page Created,Post Created,Post Created Date,Message,Link Text\n"
          "A,ann,2012-01-01,2024-03-04 04:12:05 EST,2024-03-04,smoke,\n",
          "Date\tHeadline\tOpening Text\tHit Sentence\tInfluencer\n04-Mar-2024 "
          "09:12:05AM\t\t\tsmoke\tann\n",
          "url,indexed,published,title,content,extra_author_attributes.name\nu,2030-01-01,2024-03-"
          "04 09:12:05,,smoke,ann\n",
          "created_at,user,content\n1709543525,ann,<p><a href=x>smoke</a></p>\n"}) {
    const Split split = SplitAll(input);
    ASSERT_EQ(split.records.size(), 1U) << input << split.error;
    const Seen& post = split.records[0];
    EXPECT_EQ(std::tie(post.text, post.author, post.time), std::tuple("smoke", "ann", kTime))
        << input;
  }
}

TEST(Exports, ShortIdsAreThoseOfTheirChannel) {
  const auto records =
      SplitAll("channel,id,reply_to,text\na,5,4,x\nb,5,,y\nb,12345678901,,z\n").records;
  EXPECT_EQ(std::tie(records.at(0).id, records.at(0).reply_to, records.at(1).id, records.at(2).id),
            std::tuple("a/5", "a/4", "b/5", "12345678901"));
  EXPECT_EQ(SplitAll("channel,id,text\na,5,x\n", {.id_field = "id"}).records.at(0).id, "5");
}

TEST(Exports, ACommentHasItsOwnIdAndNotItsPosts) {
  for (const char* const header : {"post_id,comment_id,text\n", "post_id,id,text\n"})
    EXPECT_EQ(SplitAll(header + "1,2,x\n"s).records.at(0).id, "2") << header;
}

TEST(Exports, AnErrorIsNoPost) {
  for (const char* const record :
       {R"({"error":"RateLimitExceeded","message":"Rate Limit Exceeded"})",
        R"({"message":"401: Unauthorized","code":0})",
        R"({"error":{"code":403,"message":"quota","errors":[{"message":"quota"}]}})",
        R"({"ok":false,"error_code":401,"description":"no"})",
        R"({"status":500,"message":"oops"})"}) {
    EXPECT_EQ(DecodeOne(record).fate, Fate::kControl) << record;
  }
  EXPECT_EQ(DecodeOne(R"({"message":"smoke","error":null,"status":200})").text, "smoke");
}

TEST(Exports, OneObjectMayBeLargerThanARecord) {
  constexpr int kEach = 30'000;
  for (const char* const space : {"", "\n"}) {
    std::string input = R"({"contacts":{"list":[{"name":"a\"]"}]},"chats":{"list":[)";
    for (int chat = 1; chat <= 3; ++chat) {
      input += fmt::format(R"({}{{"id":{},"messages":[)", chat == 1 ? "" : ",", chat);
      for (int id = 0; id < kEach; ++id) {
        input += fmt::format(
            R"({}{}{{"id":{},"date_unixtime":"1709543525","text":[{{"text":"a"}},"{:60}"]}})",
            id == 0 ? "" : ",", space, id, "b");
      }
      input += "]}";
    }
    const auto records = SplitAll(input + "]}}").records;
    ASSERT_EQ(records.size(), 3U * kEach);
    for (std::size_t i = 0; i < records.size(); ++i)
      ASSERT_EQ(records[i].id, fmt::format("{}/{}", i / kEach + 1, i % kEach));
  }
}

TEST(Attachments, ArePartOfWhatAPostSays) {
  const auto bluesky = [](const char* embed) {
    return DecodeOne(With(
        R"({"did":"d","time_us":1709543525000000,"kind":"commit","commit":{"operation":"create",
        "collection":"app.bsky.feed.post","rkey":"k","record":{"text":"","embed":%}}})",
        embed));
  };
  EXPECT_EQ(bluesky(R"({"external":{"uri":"https://a.example","title":"Fire"}})").text,
            "https://a.example\n↳ Fire");
  EXPECT_EQ(
      bluesky(
          R"({"media":{"images":[{"alt":"smoke"}]},"record":{"record":{"uri":"at://e/app.bsky.feed.post/1"}}})")
          .text,
      "smoke\nhttps://bsky.app/profile/e/post/1");
  EXPECT_EQ(bluesky(R"({"images":[{"alt":""}]})").fate, Fate::kControl);
  EXPECT_EQ(
      DecodeOne(R"({"id":"1","content":"<p>look</p>","account":{"acct":"a"},"card":{"title":"Fire"},
                          "media_attachments":[{"description":"smoke"}]})")
          .text,
      "look\nsmoke\n↳ Fire");
  EXPECT_EQ(
      DecodeOne(
          R"({"id_str":"2","user":{},"text":"look","quoted_status":{"id_str":"1","text":"Fire"},
                          "entities":{"urls":[{"expanded_url":"https://a.example"}]}})")
          .text,
      "look\nhttps://a.example\n↳ Fire");
  EXPECT_EQ(
      DecodeOne(
          R"({"data":{"id":"2","author_id":"a","text":"look","attachments":{"media_keys":["m"]},
                          "referenced_tweets":[{"type":"quoted","id":"1"}]},
                          "includes":{"tweets":[{"id":"1","text":"Fire"}],"media":[{"media_key":"m","alt_text":"smoke"}]}})")
          .text,
      "look\nsmoke\n↳ Fire");
}

TEST(Avro, IsReadByItsSchemaAndBadBytesAreRefused) {
  const std::vector<std::string> schemas = {
      R"({"type":"record","name":"User","fields":[{"name":"id","type":"long"}]})",
      R"({"type":"record","name":"Post","fields":[{"name":"text","type":["null","string"]},{"name":"user","type":"User"}]})"};
  const auto reader = AvroReader::Create(schemas).value();
  EXPECT_EQ(reader->ToJson("\2\4hi\16"), R"({"text":"hi","user":{"id":7}})");
  for (const std::string& bytes : {""s, "\2\4h"s, "\6\0"s, "\2\1\0"s, "\2\xFE\xFF\xFF\xFF\x0F"s})
    EXPECT_EQ(reader->ToJson(bytes), std::nullopt);
  for (const std::string schema :
       {R"({"type":"array","items":"null"})",
        R"({"type":"record","name":"A","fields":[{"name":"a","type":["null","A"]}]})"}) {
    EXPECT_THAT(AvroReader::Create({&schema, 1}).error().message, HasSubstr("holds itself"));
  }
}

}  // namespace
}  // namespace groundswell::ingest
