#include <fmt/core.h>
#include <gmock/gmock.h>

#include <boost/json/serialize.hpp>

#include "ingest/formats/bluesky.h"
#include "ingest/formats/html.h"
#include "ingest/reading.h"

namespace groundswell::ingest {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr const char* kTime = "2024-03-04T09:12:05.000Z";

TEST(TwitterV1, ARetweetHasTheOriginalsWholeText) {
  EXPECT_EQ(
      DecodeOne(
          R"({"id_str":"9007199254740993","created_at":"Mon Mar 04 09:12:05 +0000 2024","lang":"en",
      "text":"RT @bo: fire &amp; sm…","user":{"id_str":"7","screen_name":"ann"},
      "retweeted_status":{"text":"fire &amp; smo…","extended_tweet":{"full_text":"fire &amp; smoke &amp;lt;"}}})"),
      (Seen{.id = "9007199254740993",
            .text = "RT @bo: fire & smoke &lt;",
            .time = kTime,
            .author = "7",
            .handle = "ann",
            .lang = "en",
            .url = "https://x.com/ann/status/9007199254740993",
            .repost = true}));
}

TEST(TwitterV2, APageGivesEachPostWithItsIncludes) {
  const std::string id = std::to_string((1709543525000ULL - 1288834974657) << 22U);
  const auto seen = DecodeAll({R"({"data":[
      {"id":")" + id + R"(","author_id":"7","text":"cut…","note_post":{"text":"the whole note"}},
      {"id":"2","author_id":"8","text":"RT @bo: cu…","referenced_tweets":[{"type":"retweeted","id":"1"}]}],
      "includes":{"tweets":[{"id":"1","text":"cut no more"}],"users":[{"id":"7","username":"ann"}]},"meta":{}})"});
  EXPECT_THAT(Texts(seen), ElementsAre("the whole note", "RT @bo: cut no more"));
  EXPECT_EQ(seen[0].time, kTime);
  EXPECT_EQ(seen[0].handle, "ann");
  EXPECT_TRUE(seen[1].repost);
}

TEST(TwitterV1, AnIdThatADataFrameMadeANumberStillMarksATweet) {
  const Seen seen = DecodeOne(R"({"id_str":9007199254740993,"text":"cu…","user":{"id":7},
      "extended_tweet":{"full_text":"whole"}})");
  EXPECT_EQ(seen.id, "9007199254740993");
  EXPECT_EQ(seen.text, "whole");
}

TEST(TwitterV2, ThePostWithDefaultFieldsTakesItsTimeFromItsId) {
  const std::string id = std::to_string((1709543525000ULL - 1288834974657) << 22U);
  const std::string start = R"({"id":")" + id + R"(","text":"a &amp; b")";
  EXPECT_THAT(
      DecodeAll({start + R"(,"edit_history_tweet_ids":[]})", R"({"data":)" + start + "}}"}),
      Each(Seen{.id = id, .text = "a & b", .time = kTime, .url = "https://x.com/i/status/" + id}));
}

TEST(TwitterV2, AnotherApisPageIsNotTakenForOne) {
  const std::string start = R"({"data":[{"id":"17890000000000001","text":"a",)";
  EXPECT_THAT(DecodeAll({start + R"("timestamp":"2024-03-04T09:12:05+0000","author_id":"7"}]})",
                         start + R"("created_at":"2024-03-04T09:12:05Z","user_id":7}]})",
                         start + R"("created_at":"4 March 2024 9:12:05","author_id":"7"}]})"}),
              Each(Seen{.id = "17890000000000001", .text = "a", .time = kTime, .author = "7"}));
}

TEST(Networks, WhatIsNotPublicIsNoPost) {
  EXPECT_THAT(
      Texts(DecodeAll({R"({"id_str":"1","text":"a","user":{"protected":true}})",
                       R"({"data":{"id":"1","text":"a","author_id":"7"},
                           "includes":{"users":[{"id":"7","protected":true}]}})",
                       R"({"content":"a","account":{"acct":"ann"},"visibility":"private"})",
                       R"({"content":"a","account":{"acct":"ann"},"visibility":"direct"})",
                       R"({"content":"a","account":{"acct":"ann"},"visibility":"unlisted"})"})),
      ElementsAre("<control>", "<control>", "<control>", "<control>", "a"));
}

TEST(Twitter, APostWhoseTextIsNotFoundIsNoNotice) {
  EXPECT_THAT(
      Texts(DecodeAll({R"({"meta":{"page":1},"said":"a"})", R"({"said":"a","errors":[]})"})),
      Each("<no_text>"));
}

TEST(Twitter, ErasuresAndNotices) {
  EXPECT_EQ(
      DecodeOne(R"({"delete":{"status":{"id":5,"id_str":"5"},"timestamp_ms":"1709543525000"}})"),
      (Seen{.fate = Fate::kDelete, .id = "5", .time = kTime}));
  EXPECT_EQ(DecodeOne(R"({"data":{"delete":{"tweet":{"id":"5"}}}})"),
            (Seen{.fate = Fate::kDelete, .id = "5"}));
  EXPECT_EQ(DecodeOne(R"({"data":{"user_suspend":{"user":{"id":"7"}}}})"),
            (Seen{.fate = Fate::kTakedown, .author = "7"}));
  EXPECT_THAT(Texts(DecodeAll(
                  {R"({"limit":{"track":4}})", R"({"errors":[{"title":"gone"}]})",
                   R"({"meta":{"result_count":0}})", R"({"delete":{"favorite":{"tweet_id":5}}})",
                   R"({"title":"Too Many Requests","detail":"Wait.","type":"about:blank"})",
                   R"({"data":{"tweet_edit":{"tweet":{"id":"5"}}}})"})),
              Each("<control>"));
}

std::string V1(std::string_view commit) {
  return fmt::format(
      R"({{"did":"did:plc:a","time_us":1709543525000123,"kind":"commit","commit":{{{}}}}})",
      commit);
}

std::string V2(std::string_view kind, std::string_view members) {
  return fmt::format(
      R"({{"$type":"message","payload":{{"$type":"network.bsky.jetstream.subscribeEvents#{}",
      "did":"did:plc:a","seq":4,"time":"2024-03-04T09:12:05.000123Z",{}}}}})",
      kind, members);
}

TEST(Bluesky, BothVersionsGiveTheSame) {
  const std::string place = R"("collection":"app.bsky.feed.post","rkey":"k1","operation":)";
  const std::string create =
      place + R"("create","record":{"createdAt":"2009-01-01T00:00:00Z","langs":["fr","en"],
      "text":"é a.example/lo... voilà","facets":[
        {"index":{"byteStart":19,"byteEnd":25},"features":[{"uri":"https://b.example/voilà"}]},
        {"index":{"byteStart":1,"byteEnd":900},"features":[{"uri":"https://c.example"}]},
        {"index":{"byteStart":3,"byteEnd":18},"features":[{"uri":"https://a.example/long"}]}]})";
  const std::string id = "at://did:plc:a/app.bsky.feed.post/k1";
  EXPECT_THAT(DecodeAll({V1(create), V2("commit", create)}),
              Each(Seen{.id = id,
                        .text = "é https://a.example/long voilà",
                        .time = kTime,
                        .author = "did:plc:a",
                        .lang = "fr",
                        .url = "https://bsky.app/profile/did:plc:a/post/k1"}));
  EXPECT_THAT(DecodeAll({V1(place + R"("delete")"), V2("commit", place + R"("delete")")}),
              Each(Seen{.fate = Fate::kDelete, .id = id, .time = kTime}));
  EXPECT_THAT(
      DecodeAll(
          {R"({"did":"did:plc:a","time_us":1709543525000123,"kind":"account","account":{"active":false}})",
           V2("account", R"("account":{"active":false})")}),
      Each(Seen{.fate = Fate::kTakedown, .time = kTime, .author = "did:plc:a"}));
}

TEST(Bluesky, AnUpdateIsAnEditUnlessItRestrictsThePost) {
  const std::string update =
      R"("collection":"app.bsky.feed.post","rkey":"k","operation":"update",)";
  const Seen edit = DecodeOne(V1(update + R"("record":{"text":"new"})"));
  EXPECT_EQ(edit.fate, Fate::kEdit);
  EXPECT_EQ(edit.text, "new");
  EXPECT_EQ(
      DecodeOne(V1(update + R"("record":{"text":"new","labels":{"values":[{"val":"nudity"}]}})"))
          .fate,
      Fate::kDelete);
  EXPECT_EQ(DecodeOne(V2("account", R"("account":{"active":true})")).fate, Fate::kReinstate);
}

TEST(Bluesky, OtherEventsAreControlAndStillMoveTheCursor) {
  for (const std::string& frame :
       {V1(R"("collection":"app.bsky.feed.like","rkey":"k","operation":"delete")"),
        V2("identity", R"("identity":{"handle":"a.example"})")}) {
    EXPECT_EQ(DecodeOne(frame).fate, Fate::kControl) << frame;
    EXPECT_EQ(ReadJetstreamFrame(frame).time, ParseTime(kTime)) << frame;
  }
}

TEST(Html, InlineTagsLeaveNoSpaceAndEntitiesComeLast) {
  EXPECT_EQ(
      HtmlToText(
          R"(<p><a>#<span>fire</span></a> <a><span>https://</span><span>a.exa</span><span>mple</span></a><br>)"
          R"(é &lt;b&gt; &amp;amp; &#39;&#x1F525;</p><p>next</p>)"),
      "#fire https://a.example\né <b> &amp; '🔥\nnext");
  EXPECT_EQ(HtmlToText("<b>no</b> <i>paragraph</i>"), "no paragraph");
  EXPECT_EQ(HtmlToText(""), "");
  EXPECT_EQ(HtmlToText("<ul><li>a</li><li>b</li></ul><script>c</script><!-- d -->e"), "a\nb\ne");
  EXPECT_EQ(HtmlToText(std::string("a\0b", 3)), "a b");
}

TEST(Html, EndlessOpenTagsEndTheText) {
  std::string html = "a";
  for (int i = 0; i < 10'000; ++i) html += "<b>";
  EXPECT_EQ(HtmlToText(html + "b"), "a");
}

const std::string kStatus =
    R"({"id":"11","uri":"https://m.example/s/11","url":"https://m.example/@ann/11","language":"en",
    "created_at":"2024-03-04T09:12:05.000Z","spoiler_text":"fire","content":"<p>smoke</p>",
    "account":{"acct":"ann","url":"https://m.example/@ann"}})";

TEST(Mastodon, ReadsStatusesAndBoosts) {
  EXPECT_EQ(DecodeOne(kStatus), (Seen{.id = "11",
                                      .text = "fire\nsmoke",
                                      .time = kTime,
                                      .author = "ann@m.example",
                                      .handle = "ann",
                                      .lang = "en",
                                      .url = "https://m.example/@ann/11"}));
  EXPECT_EQ(
      DecodeOne(
          R"({"uri":"b","content":"","account":{"acct":"bo@n.example","url":"https://web.n.example/@bo"},
      "reblog":)" +
          kStatus + "}"),
      (Seen{.id = "b",
            .text = "fire\nsmoke",
            .author = "bo@n.example",
            .handle = "bo@n.example",
            .lang = "en",
            .url = "https://m.example/@ann/11",
            .repost = true,
            .repost_of = "11"}));
}

TEST(Mastodon, ADeleteNamesThePostWhetherItWasStreamedOrFetched) {
  const std::string payload = boost::json::serialize(boost::json::string_view(kStatus));
  const auto seen = DecodeAll({R"({"event":"update","payload":)" + payload + "}",
                               R"({"event":"delete","payload":"11"})",
                               R"({"event":"status.update","payload":)" + payload + "}",
                               R"({"event":"update","payload":"{"})"});
  EXPECT_THAT(Texts(seen), ElementsAre("fire\nsmoke", "<delete>", "<edit>", "<malformed>"));
  EXPECT_EQ(seen[1].id, "11");
  EXPECT_EQ(seen[0], DecodeOne(kStatus));
}

TEST(Reddit, ReadsSubmissionsCommentsAndListings) {
  const std::string submission =
      R"({"id":"a1","subreddit":"news","title":"Fire &amp; smoke","selftext":"At the docks",
      "created_utc":"1709543525","author":"ann","permalink":"/r/news/a1/","url":"https://elsewhere.example"})";
  EXPECT_THAT(
      DecodeAll({submission, R"({"kind":"Listing","data":{"children":[{"kind":"t3","data":)" +
                                 submission + "}]}}"}),
      Each(Seen{.id = "t3_a1",
                .text = "Fire & smoke\nAt the docks",
                .time = kTime,
                .author = "ann",
                .url = "https://www.reddit.com/r/news/a1/"}));
  EXPECT_EQ(
      DecodeOne(
          R"({"id":"c1","subreddit":"news","body":"smoke","created_utc":1709543525.0,"author":"[deleted]"})"),
      (Seen{.id = "t1_c1", .text = "smoke", .time = kTime}));
  EXPECT_EQ(DecodeOne(R"({"id":"c2","subreddit":"news","body":"[removed]","created_utc":1})").fate,
            Fate::kNoText);
  EXPECT_EQ(DecodeOne(R"({"id":"a2","subreddit":"news","title":"[deleted by user]",
      "selftext":"[removed]","created_utc":1})")
                .fate,
            Fate::kNoText);
}

TEST(Reddit, AThreadGivesTheRepliesAtEveryDepth) {
  const auto listing = [](std::string_view children) {
    return fmt::format(R"({{"kind":"Listing","data":{{"children":[{}]}}}})", children);
  };
  const auto comment = [](std::string_view text, std::string_view replies) {
    return fmt::format(
        R"({{"kind":"t1","data":{{"id":"{0}","subreddit":"news","body":"{0}","created_utc":1,"replies":{1}}}}})",
        text, replies);
  };
  const std::string more = R"(,{"kind":"more","data":{"children":["d"]}})";
  const std::string replies = listing(comment("b", listing(comment("c", "\"\""))) + more);
  EXPECT_THAT(Texts(DecodeAll({listing(comment("a", replies) + more)})),
              ElementsAre("a", "b", "c", "<control>", "<control>"));
}

}  // namespace
}  // namespace groundswell::ingest
