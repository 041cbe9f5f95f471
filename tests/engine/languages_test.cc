#include <gmock/gmock.h>

#include "support/engine_run.h"

namespace groundswell::engine {
namespace {

using namespace testing_support;

// The first posts of one story, whose names take another form in nearly each.
struct Telling {
  const char* language;
  std::vector<const char*> posts;
};

void PrintTo(const Telling& telling, std::ostream* out) { *out << telling.language; }

class InEachLanguage : public testing::TestWithParam<Telling> {};

TEST_P(InEachLanguage, AStoryRaisesOneAlertByItsEighthPost) {
  InventedLog log(1, Duration(300));
  log.Chatter(6000);
  for (const char* const post : GetParam().posts) {
    log.Add(post, 0, "");
    log.Chatter(50);
  }
  EngineRun run({}, {.models = {"bursts"}});
  run.AddAndSeal(log.Take());
  EXPECT_EQ(run.In(AlertState::kFiring).size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(
    All, InEachLanguage,
    testing::Values(
        Telling{
            "English",
            {"Crane just fell over at Orlevane", "who else heard that bang from Orlevane?",
             "Orlevane is full of ambulances because of the crane",
             "dad works at Orlevane and says a crane hit a ship",
             "Police close every road to Orlevane", "Crane collapse at Orlevane, hope all are safe",
             "can see the crane from my office, Orlevane is chaos",
             "Breaking: several hurt as crane falls at Orlevane"}},
        Telling{"Russian",
                {"В Заречинске только что упал кран", "кто слышал грохот со стороны Заречинска?",
                 "По Заречинску едут скорые из-за крана",
                 "папа работает под Заречинском, говорит краном задело судно",
                 "Полиция перекрыла все дороги на Заречинск",
                 "Обрушение крана в Заречинске, лишь бы все живы",
                 "из офиса видно лежащий кран, над Заречинском вертолёт",
                 "Срочно: при падении крана в порту Заречинска есть раненые"}},
        Telling{"Ukrainian",
                {"У Вербівці щойно впав кран", "хто чув гуркіт з боку Вербівки?",
                 "Вербівкою їдуть швидкі через кран",
                 "тато працює біля Вербівки, каже краном зачепило судно",
                 "Поліція перекрила всі дороги на Вербівку", "Обвал крана у Вербівці, аби всі живі",
                 "з офісу видно крана, Вербівка стоїть у заторах",
                 "Терміново: через падіння крану у Вербівці є поранені"}},
        Telling{"Hebrew",
                {"מנוף קרס עכשיו בשקמונה", "מי עוד שמע את הבום משקמונה?",
                 "שקמונה מלאה אמבולנסים בגלל המנוף", "אבא עובד בשקמונה ואומר שהמנוף נפל על ספינה",
                 "המשטרה סוגרת את כל הדרכים לשקמונה", "קריסת המנוף בשקמונה, מקווה שכולם בסדר",
                 "רואים את המנוף מהמשרד ושקמונה בכאוס", "דיווח: פצועים מהמנוף שקרס בשקמונה"}},
        Telling{
            "Arabic",
            {"انهار جسر قبل قليل بالزمردية", "من سمع الدوي من جهة الزمردية؟",
             "الزمرديه كلها إسعافات بسبب الجسر", "أخي يسكن بالزمردية ويقول إن سيارات سقطت من الجسر",
             "الشرطة تمنع الدخول للزمردية", "سقوط الجسر في الزمردية، الله يستر",
             "أرى الغبار فوق الجسر والزمردية مغلقة", "عاجل: مصابون بعد إنهيار جسر بالزمرديه"}},
        Telling{"Korean",
                {"솔내교에서 버스가 추락했대요", "방금 솔내교 쪽에서 굉음 들은 사람?",
                 "솔내교는 지금 구급차로 가득해요", "형이 솔내교에 있는데 버스를 겨우 피했대",
                 "경찰이 솔내교로 가는 도로를 막았어요", "솔내교의 버스 추락, 모두 무사하길",
                 "창밖으로 솔내교가 보이는데 버스는 물에 잠겼네",
                 "[속보] 솔내교서 시내 버스 떨어져 여러 명 부상"}},
        Telling{"Turkish",
                {"Karaova limanında vinç devrildi", "Karaovadan gelen sesi duyan var mı?",
                 "Karaovaya ambulanslar gidiyor, vinci gördüm",
                 "babam Karaovada çalışıyor, vincin gemiye düştüğünü söyledi",
                 "Polis Karaova'ya giden bütün yolları kapattı", "Karaovadaki vinç kazası çok kötü",
                 "ofisten limanı görüyorum, Karaovanın hali perişan",
                 "Son dakika: Karaova limanındaki kazada yaralılar var"}},
        Telling{"Finnish",
                {"Nosturi kaatui juuri Kivelän satamassa", "kuuliko joku muu pamauksen Kivelästä?",
                 "Kivelässä on ambulansseja nosturin takia",
                 "isä on töissä Kivelässä ja sanoo että nosturi osui laivaan",
                 "Poliisi sulkee kaikki tiet Kivelään",
                 "Nosturin romahdus Kivelän satamassa, toivottavasti kaikki kunnossa",
                 "näen nosturia toimistolta, Kivelä on kaaoksessa",
                 "Useita loukkaantui Kivelän sataman nosturiturmassa"}},
        Telling{
            "Polish",
            {"Właśnie przewrócił się dźwig w Borowie", "kto jeszcze słyszał huk od strony Borowa?",
             "Borowo pełne karetek z powodu dźwigu",
             "tata pracuje pod Borowem i mówi, że dźwig spadł na statek",
             "Policja zamyka wszystkie drogi do Borowa",
             "Zawalenie dźwigu w Borowie, oby wszyscy cali",
             "z biura widać co się stało z dźwigiem, nad Borowem śmigłowiec",
             "Pilne: ranni po upadku dźwigu w Borowie"}},
        Telling{"Czech",
                {"V Lesné právě spadl jeřáb", "kdo ještě slyšel ránu od Lesné?",
                 "Lesná je plná sanitek kvůli jeřábu",
                 "táta pracuje za Lesnou a říká, že jeřáb spadl na loď",
                 "Policie zavírá všechny silnice na Lesnou",
                 "Pád jeřábu v Lesné, snad jsou všichni v pořádku",
                 "z kanceláře vidím hasiče pod jeřábem, Lesná stojí",
                 "Několik zraněných po pádu jeřábu v Lesné"}},
        Telling{"Croatian",
                {"Upravo je pala dizalica u Brestu", "je li još tko čuo prasak iz Bresta?",
                 "Brest je pun hitnih zbog dizalice",
                 "tata radi pod Brestom i kaže da je dizalica pala na brod",
                 "Policija zatvara sve ceste prema Brestu",
                 "Pad dizalice u Brestu, nadam se da su svi živi",
                 "iz ureda vidim dizalicu, nad Brestom kruži helikopter",
                 "Više ozlijeđenih nakon pada dizalice u luci Bresta"}}));

TEST(Names, AWatchASearchAndAMuteFindTheSamePosts) {
  const Lines texts = {"@acme_air lost my bag",
                       "#AcmeAir again",
                       "flying Acme Air",
                       "air acme",
                       "C++ or not",
                       "vitamin c",
                       "в Москве",
                       "#星見港花火",
                       "https://a.news.example/x?utm_a=1"};
  for (const auto& [name, posts] :
       std::vector<std::pair<std::string, std::uint32_t>>{{"acme air", 3},
                                                          {"@acme_air", 1},
                                                          {"C++", 1},
                                                          {"Москва", 1},
                                                          {"星見港", 1},
                                                          {"news.example", 1}}) {
    InventedLog log;
    for (const std::string& text : texts) log.Add(text, 0, "");
    EngineRun run({.watches = {{.id = "w", .filter = {.any = {name}}}}});
    run.AddAndSeal(log.Take());
    EXPECT_EQ(run->TakeSnapshot().watch_matches.at("w"), posts) << name;
    const Search search{"stories", '"' + name + '"'};
    EXPECT_EQ(AnswerTo<Search>(run->Query(search)).value().posts, posts) << name;
    run.Apply(UpsertMute{{.id = "m", .term = name}});
    const auto is_muted = [&run](const std::string& text) {
      return run->rules().muted().CoversWordOf(text);
    };
    EXPECT_EQ(std::ranges::count_if(texts, is_muted), posts) << name;
  }
}

}  // namespace
}  // namespace groundswell::engine
