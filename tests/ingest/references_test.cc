// `reply_to` and `repost_of`, from each format that has them.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "codec/native.h"
#include "ingest/reading.h"

namespace groundswell::ingest {
namespace {

using testing::Each;
using testing::ElementsAre;

// "answers ID", "repeats ID" or "".
std::vector<std::string> References(const std::vector<Seen>& posts) {
  std::vector<std::string> all;
  all.reserve(posts.size());
  for (const Seen& post : posts) {
    EXPECT_EQ(post.fate, Fate::kAccepted) << post.text;
    EXPECT_EQ(post.repost, !post.repost_of.empty());
    all.push_back((post.reply_to.empty() ? "" : "answers " + post.reply_to) +
                  (post.repost_of.empty() ? "" : "repeats " + post.repost_of));
  }
  return all;
}

std::vector<std::string> InJson(const std::vector<std::string>& records,
                                const Options& options = {}) {
  return References(DecodeAll(records, options));
}

std::vector<std::string> InTable(std::string_view table, const Options& options = {}) {
  return References(SplitAll(table, options, Layout::kTable).records);
}

TEST(References, NativeRecordsAndProtobufKeepThem) {
  EXPECT_THAT(InJson({codec::WriteNative({.post = {.id = "2", .text = "a", .reply_to = "1"}}),
                      codec::WriteNative({.post = {.id = "3", .text = "a", .repost_of = "1"}}),
                      "\x12\x01z\x52\x02p1", "\x12\x01z\x5a\x02p1"}),
              ElementsAre("answers 1", "repeats 1", "answers p1", "repeats p1"));
  EXPECT_EQ(DecodeOne("\x12\x01z\x52\x01\xff").fate, Fate::kInvalidUtf8);
}

TEST(References, TwitterV1) {
  const std::string start = R"({"id_str":"9","text":"a","user":{"id":7},)";
  EXPECT_THAT(
      InJson(
          {start + R"("in_reply_to_status_id":8e0,"in_reply_to_status_id_str":"9007199254740993"})",
           start + R"("in_reply_to_status_id":9007199254740993})",
           start +
               R"("retweeted_status":{"id_str":"5","text":"a","in_reply_to_status_id_str":"4"}})",
           start + R"("in_reply_to_status_id_str":null,"quoted_status":{"id_str":"5"}})"}),
      ElementsAre("answers 9007199254740993", "answers 9007199254740993", "repeats 5", ""));
}

TEST(References, TwitterV2WhereAQuoteIsNeither) {
  EXPECT_THAT(InJson({R"({"data":[
      {"id":"9","author_id":"7","text":"a","referenced_tweets":[{"type":"quoted","id":"1"},{"type":"replied_to","id":"2"}]},
      {"id":"9","author_id":"7","text":"a","referenced_posts":[{"type":"retweeted","id":"3"}]},
      {"id":"9","author_id":"7","text":"a","referenced_tweets":[{"type":"quoted","id":"1"}]}]})"}),
              ElementsAre("answers 2", "repeats 3", ""));
}

TEST(References, ATweetWithOnlyItsConversationIsStillATweet) {
  const Seen seen = DecodeOne(
      R"({"data":{"id":"1764000000000000002","text":"a","conversation_id":"1764000000000000001"}})");
  EXPECT_EQ(seen.url, "https://x.com/i/status/1764000000000000002");
  EXPECT_EQ(seen.reply_to, "1764000000000000001");
}

TEST(References, ABlueskyReplyNamesItsParentAsThatIsNamed) {
  const auto post = [](std::string_view key, std::string_view more) {
    return DecodeOne(fmt::format(
        R"({{"did":"did:plc:a","time_us":1709543525000123,"kind":"commit","commit":{{"rkey":"{}",
        "collection":"app.bsky.feed.post","operation":"create","record":{{"text":"a"{}}}}}}})",
        key, more));
  };
  EXPECT_EQ(post("k2", R"(,"reply":{"root":{"uri":"at://did:plc:b/app.bsky.feed.post/k0"},
      "parent":{"uri":"at://did:plc:a/app.bsky.feed.post/k1"}})")
                .reply_to,
            post("k1", "").id);
}

TEST(References, Mastodon) {
  const std::string start = R"({"id":"12","content":"a","account":{"acct":"ann"},)";
  EXPECT_THAT(
      InJson({start + R"("in_reply_to_id":"11","reblog":null})",
              start + R"("reblog":{"id":"10","uri":"u","in_reply_to_id":"9","content":"a"}})"}),
      ElementsAre("answers 11", "repeats 10"));
}

TEST(References, RedditAlsoWhereADumpHasNumbersForParents) {
  const std::string start = R"({"id":"c9","subreddit":"news","created_utc":1,)";
  const std::string comment = start + R"("body":"a","link_id":"t3_a1","parent_id":)";
  EXPECT_THAT(InJson({comment + R"("t1_c1"})", comment + R"("t3_a1"})", comment + "433}",
                      comment + "361}", comment + "null}", start + R"("title":"a"})",
                      start + R"("title":"a","crosspost_parent":"t3_a1"})"}),
              ElementsAre("answers t1_c1", "answers t3_a1", "answers t1_c1", "answers t3_a1",
                          "answers t3_a1", "", "repeats t3_a1"));
  EXPECT_THAT(InTable("id,body,parent_id\nc2,a,t1_c1\n"), ElementsAre("answers c1"));
}

TEST(References, Snscrape) {
  const std::string start = R"({"id":9,"content":"a",)";
  EXPECT_THAT(InJson({start + R"("inReplyToTweetId":1506753937684467714,"retweetedTweet":null})",
                      start + R"("inReplyToTweetId":null,"retweetedTweet":{"id":5}})",
                      start + R"("quotedTweet":{"id":5}})"}),
              ElementsAre("answers 1506753937684467714", "repeats 5", ""));
  EXPECT_THAT(InTable("id,content,retweetedTweet\n9,a,https://twitter.com/bo/status/5\n"),
              ElementsAre("repeats 5"));
}

TEST(References, TwintNamesUsersSoItsThreadStandsIn) {
  EXPECT_THAT(InTable(R"(id,conversation_id,tweet,retweet_id,reply_to
1506753937684467714,1503625283353513985,a,,"[{'screen_name': 'bo', 'id': '7'}]"
1506753937684467715,1506753937684467715,a,,[]
1506753937684467716,1503625283353513985,a,1503625283353513999,[]
12,3,a,,[]
)"),
              ElementsAre("answers 1503625283353513985", "", "repeats 1503625283353513999", ""));
}

TEST(References, TwarcTablesOldAndNew) {
  EXPECT_THAT(InTable(R"(id,text,referenced_tweets
9,a,"[{""type"": ""quoted"", ""id"": ""1""}, {""type"": ""replied_to"", ""id"": ""2""}]"
9,a,"[{'id': '3', 'type': 'retweeted'}]"
9,a,"[{""type"": ""quoted"", ""id"": ""1""}]"
9,a,'retweeted'
)"),
              ElementsAre("answers 2", "repeats 3", "", ""));
  EXPECT_THAT(InTable("id,text,referenced_tweets.replied_to.id,referenced_tweets.retweeted.id,"
                      "referenced_tweets.quoted.id\n9,a,2,,\n9,a,,3,\n9,a,,,4\n"),
              ElementsAre("answers 2", "repeats 3", ""));
}

TEST(References, WhatStandsForNoPostIsNone) {
  for (const std::string_view none :
       {"", "0", "0.0", "-1", "NULL", "None", "NaN", "NA", "False", "9", "5.70306E+17",
        "1.5067539376844677e+18", "1506753937684467712.0"}) {
    EXPECT_THAT(InTable(fmt::format("id,text,parent_id,retweet_id\n9,a,{0},{0}\n", none)),
                ElementsAre(""))
        << none;
  }
  EXPECT_THAT(InJson({R"({"text":"a","reply_to":0,"repost_of":"0"})",
                      R"({"text":"a","reply_to":null,"repost_of":5.70306e17})"}),
              Each(""));
}

TEST(References, ADataFramesFloatIsSpelledAsTheIdsAre) {
  EXPECT_THAT(InTable("id,text,in_reply_to_id\n13,a,12.0\n13.0,a,12.0\n"),
              ElementsAre("answers 12", "answers 12.0"));
}

TEST(References, FlagsNameOtherFields) {
  const Options options{.reply_to_field = "under", .repost_of_field = "from.id"};
  EXPECT_THAT(InJson({R"({"body":"a","under":7,"parent_id":2})", R"({"body":"a","from":{"id":3}})"},
                     options),
              ElementsAre("answers 7", "repeats 3"));
  EXPECT_THAT(SplitAll("id,text\n1,a\n", options, Layout::kTable).error,
              testing::HasSubstr("--reply-to-field"));
}

}  // namespace
}  // namespace groundswell::ingest
