#include "text/affixes.h"

#include <absl/strings/str_split.h>

#include <array>

#include "text/characters.h"
#include "text/variants.h"

namespace groundswell::text {
namespace {

using Slots = std::initializer_list<const char*>;

// Each way to take one or none from each slot, in order, but for none at all.
std::vector<std::string> Combine(Slots slots) {
  std::vector<std::string> all = {""};
  for (const char* const slot : slots) {
    const std::size_t before = all.size();
    for (const absl::string_view part : absl::StrSplit(slot, ' ')) {
      for (std::size_t i = 0; i < before; ++i) all.push_back(all[i] + std::string(part));
    }
  }
  all.erase(all.begin());
  for (std::string& each : all) UnifyVariants(each);
  return all;
}

Affixes::Set SetOf(Slots slots) {
  const std::vector<std::string> all = Combine(slots);
  return {all.begin(), all.end()};
}

// From "old>new old>new".
std::vector<std::pair<std::string, std::string>> Changes(const char* list) {
  std::vector<std::pair<std::string, std::string>> changes;
  for (const std::string& each : Combine({list})) changes.emplace_back(absl::StrSplit(each, '>'));
  return changes;
}

Affixes Turkish() {
  return {
      .clue_letters = 5,
      .endings = SetOf({"ler lar", "i u ü si su sü imiz umuz miz",
                        "e a ye ya ne na de da te ta nde nda den dan ten tan nden ndan yi yu yü "
                        "ni nu nü in un ün nin nun nün le la yle yla deki daki teki taki ndeki "
                        "ndaki",
                        "ler lar yım yız dır dur"}),
      .changes = Changes("k>ğ k>g p>b t>d ç>c")};
}

Affixes Finnish() {
  return {
      .clue_letters = 6,
      .endings = SetOf({"i",
                        "n a ä t ta tä ssa ssä sta stä lla llä lta ltä lle na nä ksi an än en in "
                        "on un yn ön seen han hin hon",
                        "kin kaan kään ko kö"}),
      .loose_endings = SetOf({"e o u y ö"}),
      .changes = Changes("nen>se nen>s nki>ngi nko>ngo nka>nga kka>ka kki>ki kko>ko kku>ku "
                         "ppa>pa ppi>pi tta>ta tti>ti tto>to nta>nna nti>nni nto>nno lta>lla "
                         "rta>rra hti>hde ku>u ki>e to>do tu>du ta>da i>e e>ee s>kse")};
}

Affixes SlavicInLatin() {
  return {.drops_vowel = true,
          .clue_letters = 5,
          .endings = SetOf({"a u e ě i y em iem om ie owi owie ów ach ami ech ích ů ům ovi ové ova "
                            "ovu ima ovom och"}),
          .vowel_endings =
              SetOf({"a o e y i u ę ą ě ie ou om em iem ami ach ách ám ama oj ej ii ji "
                     "ý á é í ego iego emu iemu ym im ého ému ým ých ich iej ích iach og"}),
          .changes = Changes(
              "ek>k ec>c ac>c ak>k iec>c ów>ow ód>od ůr>or r>rz r>ř t>ci d>dzi ń>ni eň>n ódź>odz"),
          .vowel_changes = Changes("k>c g>dz g>z h>z r>rz r>ř t>c d>dz ł>l ch>sz ch>š st>śc")};
}

Affixes Cyrillic() {
  return {
      .shortest_before_vowel = 2,
      .clue_letters = 6,
      .endings = SetOf({"а я у ю е є ы и і ом ем ам ям ах ях ами ями ов ев ей ів ові еві ым има "
                        "ът ят та то те ите"}),
      .vowel_endings = SetOf({"а я у ю е є ы и і ї о ь й ой ей ою ею єю ью ам ям ах ях ами "
                              "ями ий ый ая яя ое ее ые ие ого его ому ему ым им ых их ую ій ої "
                              "ыми ими ата ама"}),
      .loose_endings = SetOf({"ск ськ"}),
      .changes = Changes("ец>ц ел>л ет>т ок>к ек>к ець>ц ів>ов їв>єв"),
      .vowel_changes = Changes("к>ц г>з х>с")};
}

Affixes Greek() {
  return {.clue_letters = 6, .vowel_endings = SetOf({"α ασ ε εσ η ησ ι ο οσ ου οι ουσ ων"})};
}

Affixes Arabic() {
  return {.prefixes = Combine({"و ف", "ب ل ك ال بال كال لل"}),
          .articles = Changes("لل>ال"),
          .endings = SetOf({"ها هم هما نا كم ات های ای"}),
          .loose_endings = SetOf({"ه ي ا ت ين ون"}),
          .changes = Changes("ة>ت")};
}

Affixes Hebrew() {
  return {.prefixes = Combine({"ו", "ש כש", "ב ל מ כ ה מה"}),
          .articles = Changes("ב>ה ל>ה כ>ה"),
          .loose_endings = SetOf({"ים ות ה ת י"})};
}

Affixes Korean() {
  return {
      .shortest_stem = 2,
      .endings = SetOf(
          {"님 씨", "들",
           "이 가 을 를 의 에 에서 서 에게 한테 께 께서 로 으로 로서 으로서 와 과 랑 이랑 하고 "
           "부터 까지 보다 처럼 마다 밖에 라고 이라고 라는 이라는 란 이란 나 이나 야 이야 다 이다 "
           "요 예요 이에요 입니다 인데 인가 인가요 이래 이네 네 였다 이었다 에선 엔 쪽 측 발 행",
           "은 는 도 만 의 조차 마저"}),
      .loose_endings =
          SetOf({"했다 됐다 한다 된다 하다 하는 되는 해서 했어요 됐어요 했대요 합니다 한 된 해 "
                 "졌다 졌어요 졌대요 져 중"})};
}

template <Affixes (*kMake)()>
std::span<const Affixes> Only() {
  static const Affixes affixes = kMake();
  return {&affixes, 1};
}

}  // namespace

std::span<const Affixes> AffixesOf(std::string_view word, Tongue tongue) {
  const char32_t first = CharacterAt(word, 0).code;
  if (first < kAfterLatin) {
    if (tongue == Tongue::kOther) return {};
    static const std::array latin = {Turkish(), Finnish(), SlavicInLatin()};
    if (tongue == Tongue::kUnknown) return latin;
    return {&latin[static_cast<int>(tongue) - static_cast<int>(Tongue::kTurkish)], 1};
  }
  if (first >= 0x0370 && first <= 0x03FF) return Only<Greek>();
  if (IsCyrillic(first)) return Only<Cyrillic>();
  if (first >= 0x05D0 && first <= 0x05EA) return Only<Hebrew>();
  if (IsArabic(first)) return Only<Arabic>();
  if (IsHangul(first)) return Only<Korean>();
  return {};
}

}  // namespace groundswell::text
