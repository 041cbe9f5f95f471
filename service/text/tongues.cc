#include "text/tongues.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>

#include "text/characters.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

struct Signs {
  Tongue tongue;
  std::string_view codes;
  std::u32string_view letters;
  std::string_view words;  // None is a common word of another row.
  // Other languages have these too, so they count only where nothing else tells.
  std::string_view shared_words;
  std::array<std::string_view, 7> sequences;
};

constexpr Signs kSigns[] = {
    {Tongue::kOther, "", U"ñãõßêèàùœøå",
     "the and of for with that this you are was have from at be it will not my in is as has "
     "que los las del por una con el les des est pas une pour qui dans das der und ist nicht ein "
     "mit von für auf im den zu não com uma che della non het een yang dan och att det"},
    {Tongue::kTurkish,
     "tr az",
     U"ıİğĞşŞ",
     "bir bu çok için ile daha gibi değil yok oldu şu kadar sonra ama diye mı yine",
     "ve de da mi ne var ben",
     {"nda", "ndan", "yor", "lar", "ler", "ç", "ü"}},
    {Tongue::kFinnish,
     "fi et",
     U"",
     "että ei oli ovat olen mutta kun nyt myös vain niin kuin mitä tämä joku kaikki siellä onko",
     "ja on se jo ole",
     {"ä", "ssa", "lla", "aa", "ii", "uu", "yy"}},
    {Tongue::kSlavic,
     "pl cs sk sl hr bs sr",
     U"ąęłŁńśŚźżŻćĆčČěřŘůšŠžŽľťďňđ",
     "się jest nie czy przez jak oraz tak jsem jsou byl bylo jako není nije kako ali koji zbog "
     "sve bio bila pri tudi kot",
     "je u se su na iz za od do po w z v ve sa li nad pod",
     {"cz", "rz", "sz", "ije", "lj", "ý", "ów"}},
};

using Votes = std::array<int, 5>;

int& For(Votes& votes, Tongue tongue) { return votes[static_cast<std::size_t>(tongue)]; }

bool IsListed(std::string_view word, std::string_view list) {
  for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

Tongue OfCode(std::string_view lang) {
  const std::string_view code = lang.substr(0, lang.find_first_of("-_"));
  if (code.size() != 2) return Tongue::kUnknown;
  const auto* const found = std::ranges::find_if(
      kSigns, [code](const Signs& signs) { return IsListed(code, signs.codes); });
  return found == std::end(kSigns) ? Tongue::kOther : found->tongue;
}

void CountWords(std::span<const Token> tokens, Votes& votes) {
  static const auto tongue_of = [] {
    absl::flat_hash_map<TermHash, Tongue> all;
    for (const Signs& signs : kSigns) {
      for (const Token& token : Tokenize(signs.words)) all.emplace(token.hash, signs.tongue);
    }
    return all;
  }();
  for (const Token& token : tokens) {
    if (const auto found = tongue_of.find(token.hash); found != tongue_of.end())
      For(votes, found->second) += 2;
  }
}

void CountLetters(std::string_view text, Votes& votes) {
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = NextCode(text, at);
    if (code < 0xC0 || code > 0x17F) continue;
    for (const Signs& signs : kSigns)
      For(votes, signs.tongue) += signs.letters.find(code) == std::u32string_view::npos ? 0 : 1;
  }
}

void CountWeakSigns(std::string_view text, std::span<const Token> tokens, Votes& votes) {
  for (const Signs& signs : std::span(kSigns).subspan(1)) {
    For(votes, signs.tongue) +=
        static_cast<int>(std::ranges::count_if(tokens, [&](const Token& token) {
          const std::string_view word = token.SpellingIn(text);
          if (token.kind > TokenKind::kWord && token.kind != TokenKind::kParticle) return false;
          if (word.size() <= 3) return IsListed(word, signs.shared_words);
          return !word.starts_with('#') && std::ranges::any_of(signs.sequences, [word](auto each) {
            return word.find(each) != std::string_view::npos;
          });
        }));
  }
}

}  // namespace

Tongue TongueOf(std::string_view text, std::span<const Token> tokens, std::string_view lang) {
  const Tongue named = OfCode(lang);
  if (named > Tongue::kUnknown) return named;
  const bool is_ascii = IsAllAscii(text);
  if (named == Tongue::kOther && is_ascii) return named;
  Votes votes{named == Tongue::kOther ? 1 : 0};
  CountWords(tokens, votes);
  if (!is_ascii) CountLetters(text, votes);
  if (votes == Votes{}) {
    For(votes, Tongue::kUnknown) = 1;  // So it takes two words.
    CountWeakSigns(text, tokens, votes);
  }
  return static_cast<Tongue>(std::ranges::max_element(votes) - votes.begin());
}

}  // namespace groundswell::text
