#include "text/tongues.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>

#include <bitset>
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
     "ja se jo ole",
     {"ä", "ssa", "lla", "aa", "ii", "uu", "yy"}},
    {Tongue::kSlavic,
     "pl cs sk sl hr bs sr",
     U"ąęłŁńśŚźżŻćĆčČěřŘůšŠžŽľťďňđ",
     "się jest nie czy przez jak oraz tak jsem jsou byl bylo jako není nije kako ali koji zbog "
     "sve bio bila pri tudi kot",
     "je u se su na iz za od do po o w z v ve sa li nad pod",
     {"cz", "rz", "sz", "ije", "lj", "ý", "ów"}},
};

constexpr std::size_t kLongestSmallWord = 7;  // Bytes.

using Votes = std::array<int, 5>;

int& For(Votes& votes, Tongue tongue) { return votes[static_cast<std::size_t>(tongue)]; }

Tongue OfCode(std::string_view lang) {
  const std::string_view code = lang.substr(0, lang.find_first_of("-_"));
  if (code.size() != 2) return Tongue::kUnknown;
  const auto* const found = std::ranges::find_if(kSigns, [code](const Signs& signs) {
    return signs.codes.find(code) != std::string_view::npos;
  });
  return found == std::end(kSigns) ? Tongue::kOther : found->tongue;
}

// The rows of kSigns, as tables.
struct Index {
  Index() {
    for (const Signs& signs : kSigns) {
      for (const Token& token : Tokenize(signs.words)) words[token.hash] = {signs.tongue};
      for (const Token& token : Tokenize(signs.shared_words))
        words[token.hash].sharing |= BitOf(signs.tongue);
      for (const std::string_view sequence : signs.sequences) {
        if (!sequence.empty()) starts[StartOf(sequence)] = true;
      }
    }
  }

  static unsigned BitOf(Tongue tongue) { return 1U << static_cast<unsigned>(tongue); }
  static std::size_t StartOf(std::string_view text) {
    return (text[0] & 0x3FU) << 6U | (text[1] & 0x3FU);
  }

  struct Word {
    Tongue own = Tongue::kUnknown;
    unsigned sharing = 0;
  };
  absl::flat_hash_map<TermHash, Word> words;
  std::bitset<1 << 12> starts;  // Of the sequences, and a few others.
};

const Index& TheIndex() {
  static const Index index;
  return index;
}

void CountWords(std::span<const Token> tokens, bool is_ascii, Votes& votes, Votes& weak) {
  const auto& words = TheIndex().words;
  for (const Token& token : tokens) {
    const auto found = token.length > kLongestSmallWord ? words.end() : words.find(token.hash);
    if (found == words.end()) continue;
    const auto [own, sharing] = found->second;
    if (own != Tongue::kUnknown) For(votes, own) += 2;
    if (own == Tongue::kOther && is_ascii) return;  // As most posts do, at once.
    for (const Signs& signs : kSigns)
      For(weak, signs.tongue) += (sharing & Index::BitOf(signs.tongue)) != 0 ? 1 : 0;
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

// A bit for each tongue that has a sequence in the word.
unsigned TonguesOfSequences(std::string_view word, const Index& index) {
  unsigned found = 0;
  for (; word.size() > 1; word.remove_prefix(1)) {
    if (!index.starts[Index::StartOf(word)]) continue;
    const auto is_here = [word](std::string_view each) {
      return !each.empty() && word.starts_with(each);
    };
    for (const Signs& signs : kSigns)
      found |= std::ranges::any_of(signs.sequences, is_here) ? Index::BitOf(signs.tongue) : 0;
  }
  return found;
}

void CountSequences(std::string_view text, std::span<const Token> tokens, Votes& votes) {
  const Index& index = TheIndex();
  for (const Token& token : tokens) {
    const std::string_view word = token.SpellingIn(text);
    const unsigned found = token.kind == TokenKind::kWord && !word.starts_with('#')
                               ? TonguesOfSequences(word, index)
                               : 0;
    if (found == 0) continue;
    for (const Signs& signs : kSigns)
      For(votes, signs.tongue) += (found & Index::BitOf(signs.tongue)) != 0 ? 1 : 0;
  }
}

}  // namespace

Tongue TongueOf(std::string_view text, std::span<const Token> tokens, std::string_view lang,
                bool bold) {
  const Tongue named = OfCode(lang);
  if (named > Tongue::kUnknown) return named;
  const bool is_ascii = IsAllAscii(text);
  if (named == Tongue::kOther && is_ascii) return named;
  Votes votes{named == Tongue::kOther ? 1 : 0};
  Votes weak{};
  CountWords(tokens, is_ascii, votes, weak);
  if (!is_ascii) CountLetters(text, votes);
  if (votes == Votes{}) {
    votes = weak;
    for (int& each : votes) each *= bold ? 2 : 1;
    For(votes, Tongue::kUnknown) = 1;
    CountSequences(text, tokens, votes);
  }
  return static_cast<Tongue>(std::ranges::max_element(votes) - votes.begin());
}

}  // namespace groundswell::text
