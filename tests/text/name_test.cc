#include "text/name.h"

#include <gmock/gmock.h>

#include <random>

#include "text/languages.h"
#include "text/mutes.h"
#include "text/query.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

using testing::ElementsAre;
using Texts = std::vector<const char*>;

struct Case {
  const char* name;
  Texts with;
  Texts without;
};

const std::vector<Case>& Cases() {
  static const std::vector<Case> cases = {
      {"acme",
       {"ACME!", "#Acme", "@acme hi", "ask @acme.bsky.social", "#acme_rockets", "Acme's"},
       {"acmes", "@acme_fan", "#acmerockets", "https://t.co/acme"}},
      {"acme air",
       {"Acme Air", "#AcmeAir", "@acme_air why", "#acme_air", "acme-air"},
       {"air acme", "acme"}},
      {"@acme", {"@Acme hi", "cc @acme@mas.to"}, {"acme", "#acme", "@ac_me"}},
      {"#acme", {"acme", "#ACME"}, {"@acme"}},
      {"covid-19", {"COVID-19", "covid 19", "#COVID19", "#covid_19"}, {"covid", "19 covid"}},
      {"AI", {"an AI model", "l'AI générative", "#ai"}, {"j'ai faim", "je l’ai vu", "J'AI", "aid"}},
      {"C++", {"in C++20", "c++."}, {"vitamin c", "C# rocks"}},
      {"C#", {"C# rocks"}, {"c #tag", "C++"}},
      {"AT&T", {"AT&T down", "at&amp;t"}, {"at T-Mobile"}},
      {"Apple", {"apple pie"}, {"Apply for the job", "apples"}},
      {"https://news.example/dam?id=7",
       {"http://www.News.example/dam/?utm_x=1&id=7&odd=2#top",
        "\u2066https://news.example/dam?id=7\u2069"},
       {"https://news.example/dam?id=8", "https://news.example/dams?id=7"}},
      {"news.example",
       {"https://news.example/a", "**https://m.news.example**", "on news.example today"},
       {"https://fakenews.example/a", "https://news.example.org/a"}},
      {"星見港", {"#星見港", "星見港で事故", "#今日の星見港花火"}, {"港で星を見た", "星見、港"}},
      {"京都", {"京都府に行く", "#京都"}, {"東京都に行く"}},
      {"タイ", {"タイに行く", "ﾀｲ"}, {"タイムセール"}},
      {"诺基亚", {"我买诺基亚手机", "#诺基亚#发布", "@诺基亚 你好"}, {"基亚诺"}},
      {"กรุงเทพ", {"น้ำท่วมกรุงเทพวันนี้", "#น้ำท่วมกรุงเทพ"}, {"น้ำท่วม"}},
      {"누리온", {"누리온에서는", "#누리온이"}, {"온누리", "누리온천"}},
      {"KT", {"KT가 먹통"}, {"KTX"}},
      {"المرجانية", {"بالمرجانيه", "للمرجانية", "والمرجانية", "#انفجار_المرجانية"}, {"مرجان"}},
      {"رافعة", {"الرافعه", "رافعتها"}, {"رافع"}},
      {"חיפה", {"בחיפה", "ומחיפה", "חֵיפָה"}, {"חיפוש"}},
      {"Москва", {"в Москве", "МОСКВУ", "под Москвой"}, {"москвич"}},
      {"Газа", {"в Газе"}, {"газ", "газом"}},
      {"Зеленский", {"Зеленского", "с Зеленским"}, {"зелень"}},
      {"Харків", {"у Харкові"}, {}},
      {"Warszawa", {"pożar w Warszawie", "z Warszawy"}, {}},
      {"Praha", {"požár v Praze"}, {"praise"}},
      {"Helsinki", {"Helsingissä sataa", "Helsinkiin ja takaisin"}, {}},
      {"Nokia", {"Nokian osake laskee nyt", "Nokialle sakot"}, {}},
      {"Niger", {}, {"Nigeria votes", "Nigerian music"}},
      {"Rio", {}, {"Riot police"}},
      {"Cuba", {}, {"Ice Cube tour"}},
      {"Уфа", {"в Уфе"}, {}},
      {"Katowice", {"jadę do Katowic"}, {}},
      {"Куп'янськ", {"у Купʼянську"}, {}},
      {"תל אביב", {"בתל אביב"}, {}},
      {"הכנסת", {"בכנסת"}, {}},
      {"תל", {}, {"כותל"}},
      {"أبو ظبي", {"بأبوظبي"}, {}},
      {"서울 시청", {"서울시청에서"}, {}},
      {"McDonald's", {"#McDonalds"}, {}},
      {"yangın", {"YANGIN", "yangında çok hasar", "Yangını söndürdüler"}, {}},
      {"İzmir", {"IZMIR'de", "izmirde çok yağmur"}, {}},
      {"σεισμός", {"ΣΕΙΣΜΟΣ", "του σεισμού"}, {}},
      {"کیش", {"كيش"}, {}},
      {"hòa", {"hoà", "HÒA"}, {"hóa", "hoa"}},
      {"तूफ़ान", {"तूफान"}, {}},
      {"harbour", {"har\u200Bbour", "har\u2060bour\u200F", "har\u00ADbour"}, {}},
      {"Zähler", {"ZÄHLER"}, {"Zahler"}},
  };
  return cases;
}

TEST(Name, MatchesItsFormsAndNothingElse) {
  Passage passage;
  for (const auto& [written, with, without] : Cases()) {
    const Name name(written);
    for (const Texts* texts : {&with, &without}) {
      for (const char* const text : *texts) {
        passage.Read(text);
        EXPECT_EQ(name.IsIn(passage), texts == &with) << written << " in " << text;
      }
    }
  }
}

TEST(Name, KeysNeverLoseWhatTheTextHolds) {
  std::vector<std::string> texts;
  for (const Case& each : Cases()) texts.insert(texts.end(), each.with.begin(), each.with.end());
  std::mt19937 random(1);
  Passage passage;
  for (int round = 0; round < 500; ++round) {
    const std::string text = texts[random() % texts.size()] + std::string(random() % 2, ' ') +
                             texts[random() % texts.size()];
    passage.Read(text);
    for (const Case& each : Cases()) {
      Mutes mutes;
      mutes.Add({.term = each.name});
      EXPECT_EQ(Name(each.name).IsIn(passage), !mutes.Find(passage).empty())
          << each.name << " in " << text;
    }
  }
}

std::vector<std::string> PartsOf(const Query& query) {
  std::vector<std::string> parts;
  parts.reserve(query.parts.size());
  for (const Query::Part& part : query.parts) parts.push_back(part.written);
  return parts;
}

TEST(Query, ReportsWhatItDrops) {
  const Query query(R"(the fire - "at the docks" C++)");
  EXPECT_THAT(PartsOf(query), ElementsAre("fire", "at the docks", "C++"));
  EXPECT_THAT(query.ignored, ElementsAre("-", "the"));
  EXPECT_THAT(PartsOf(Query("the who")), ElementsAre("the", "who"));
  EXPECT_THAT(PartsOf(Query("北京的地震")), ElementsAre("北京", "地震"));
}

TEST(Languages, AreKnownByCodeOrByName) {
  for (const char* const tag : {"he", "iw", "HE-il", "heb", "Hebrew"})
    EXPECT_EQ(LanguageOf(tag), "he");
  for (const char* const tag : {"jp", "cn", "xx", ""}) EXPECT_EQ(LanguageOf(tag), "");
}

std::vector<std::string> TermsIn(std::string_view text) {
  std::vector<std::string> terms;
  for (const Token& token : Tokenize(text)) {
    if (CanBeTerm(token.kind)) terms.emplace_back(token.SpellingIn(text));
  }
  return terms;
}

TEST(Markup, IsNoTerm) {
  EXPECT_THAT(TermsIn(R"(<p><a href="https://a.example" rel="nofollow">port</a><br/>fire</p>)"),
              ElementsAre("port", "fire"));
  EXPECT_THAT(
      TermsIn("<@U12AB> <#C12AB|ops> <!here> <https://a.example|gazette> :white_check_mark::+1:"),
      ElementsAre("ops", "gazette"));
  EXPECT_THAT(TermsIn("<:pepe:123> <a:wave:45> <t:1709543525:R> <@&99> smoke"),
              ElementsAre("smoke"));
  EXPECT_THAT(TermsIn("cats<a few dogs>mice note:this:too"),
              ElementsAre("cats", "few", "dogs", "mice", "note", "this", "too"));
}

TEST(Unspaced, NamesStayWholeAndBoilerplateIsNoTerm) {
  EXPECT_THAT(TermsIn("我买诺基亚手机"), testing::IsSupersetOf({"诺基亚", "手机"}));
  EXPECT_THAT(TermsIn("泽连斯基访问"), ElementsAre("泽连斯基", "访问"));
  EXPECT_THAT(TermsIn("星見港で事故"), ElementsAre("星見港", "事故"));
  EXPECT_THAT(TermsIn("ゼレンスキー大統領"), ElementsAre("ゼレンスキー", "大統領"));
  EXPECT_THAT(TermsIn("转发微博 地震[哈哈][doge]//@小明同学:#四川地震#平安"),
              ElementsAre("地震", "#四川地震", "平安"));
  EXPECT_THAT(TermsIn("[速報]地震"), ElementsAre("速報", "地震"));
}

}  // namespace
}  // namespace groundswell::text
