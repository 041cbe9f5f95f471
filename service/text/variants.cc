#include "text/variants.h"

#include <string_view>
#include <utility>

#include "text/characters.h"

namespace groundswell::text {
namespace {

// Each character of the first is written as the one at its place in the second.
constexpr std::pair<std::u32string_view, std::u32string_view> kLetters[] = {
    {U"ı", U"i"},                      // The Turkish capital I stands for it.
    {U"șț", U"şţ"},                    // Romanian is typed with both.
    {U"άέήίόύώϊϋΐΰ", U"αεηιουωιυιυ"},  // Greek capitals have no accents.
    {U"ё", U"е"},
    {U"\u0623\u0625\u0622\u0671", U"\u0627\u0627\u0627\u0627"},  // Alef, with any hamza.
    {U"\u0649\u06CC\u0626\u0624", U"\u064A\u064A\u064A\u0648"},  // Yeh, also Persian; waw.
    {U"\u0629\u06C0\u06C1\u06A9", U"\u0647\u0647\u0647\u0643"},  // Heh; the Persian kaf.
    {U"\u0660\u0661\u0662\u0663\u0664\u0665\u0666\u0667\u0668\u0669", U"0123456789"},
    {U"\u06F0\u06F1\u06F2\u06F3\u06F4\u06F5\u06F6\u06F7\u06F8\u06F9", U"0123456789"},
    {U"\u0929\u0931\u0934\u0901", U"\u0928\u0930\u0933\u0902"},  // Hindi's nukta; its nasal.
};

// Vietnamese puts the tone on either vowel of a final oa, oe or uy.
constexpr std::pair<std::string_view, std::string_view> kTones[] = {
    {"òa", "oà"}, {"óa", "oá"}, {"ỏa", "oả"}, {"õa", "oã"}, {"ọa", "oạ"},
    {"òe", "oè"}, {"óe", "oé"}, {"ỏe", "oẻ"}, {"õe", "oẽ"}, {"ọe", "oẹ"},
    {"ùy", "uỳ"}, {"úy", "uý"}, {"ủy", "uỷ"}, {"ũy", "uỹ"}, {"ụy", "uỵ"}};
constexpr std::u32string_view kTonedVowels = U"òóỏõọùúủũụ";

constexpr char32_t kStress = 0x0301;
// Arabic's "on". With its last letter dotted it would be the name Ali.
constexpr std::string_view kArabicOn = "\u0639\u0644\u0649";

// The vowel marks of Arabic and Hebrew, and the nukta.
bool IsOptionalMark(char32_t code) {
  return (code >= 0x064B && code <= 0x065F) || code == 0x0670 ||
         (code >= 0x0591 && code <= 0x05C7) || code == 0x093C;
}

char32_t Unified(char32_t code) {
  for (const auto& [from, to] : kLetters) {
    if (const std::size_t at = from.find(code); at != std::u32string_view::npos) return to[at];
  }
  return code;
}

}  // namespace

bool HasVariants(char32_t code) {
  return Unified(code) != code || IsOptionalMark(code) || code == kStress ||
         kTonedVowels.find(code) != std::u32string_view::npos;
}

void UnifyVariants(std::string& word) {
  if (IsAllAscii(word) || word == kArabicOn) return;
  // No character grows, so it is rewritten in place.
  std::size_t size = 0;
  char32_t last = 0;
  for (std::size_t at = 0; at < word.size();) {
    const std::size_t begin = at;
    const char32_t code = NextCode(word, at);
    if (IsOptionalMark(code) || (code == kStress && IsCyrillic(last))) continue;
    if (last = Unified(code); last != code) {
      U8_APPEND_UNSAFE(word, size, last);  // NOLINT(bugprone-inc-dec-in-conditions)
    } else {
      for (std::size_t byte = begin; byte < at; ++byte) word[size++] = word[byte];
    }
  }
  word.resize(size);
  for (const auto& [early, late] : kTones) {
    if (word.ends_with(early)) word.replace(size - early.size(), early.size(), late);
  }
}

}  // namespace groundswell::text
