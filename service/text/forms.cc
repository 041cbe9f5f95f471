#include "text/forms.h"

#include <algorithm>
#include <string>

#include "core/hash.h"
#include "text/affixes.h"
#include "text/characters.h"
#include "text/fold.h"

namespace groundswell::text {
namespace {

constexpr std::size_t kLongestEnding = 24;  // Bytes.
// A word of a longer name may be this short.
constexpr std::size_t kShortestPart = 2;

// Where the tongue is unknown, most short endings too often make an English word: Rio and Riot.
bool IsSureEnding(std::string_view ending) {
  constexpr std::string_view kSure[] = {"u", "em", "om", "ou", "oj", "un"};
  return (ending.size() > 2 && ending != "ian") || std::ranges::count(kSure, ending) > 0;
}

// kParticle is a Korean one, after a name in another script that is too short for any other.
enum class Before : std::uint8_t { kEnding = 1, kVowelEnding, kParticle };

void Add(std::string_view stem, Before before, StemKeys& keys) {
  const TermHash key{Hash(Hash(stem), static_cast<std::uint64_t>(before))};
  if (std::ranges::count(keys, key) == 0) keys.push_back(key);
}

bool Has(const Affixes::Set& set, std::string_view part) {
  return set.contains(absl::string_view(part.data(), part.size()));
}

// Calls `visit(stem, ending)` for each way to cut the word, the longest ending first.
template <typename Visit>
void ForEachCut(std::string_view word, std::size_t shortest_stem, Visit visit) {
  std::size_t letters = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (IsContinuation(word[at])) continue;
    if (letters++ >= shortest_stem && word.size() - at <= kLongestEnding)
      visit(word.substr(0, at), word.substr(at));
  }
}

void AddReadings(std::string_view word, const Affixes& affixes, bool is_guess, StemKeys& keys) {
  ForEachCut(word, kShortestPart, [&](std::string_view stem, std::string_view ending) {
    if (is_guess && !IsSureEnding(ending)) return;
    if (Has(affixes.endings, ending)) Add(stem, Before::kEnding, keys);
    if (Has(affixes.vowel_endings, ending)) Add(stem, Before::kVowelEnding, keys);
  });
  if (affixes.drops_vowel && !is_guess) Add(word, Before::kVowelEnding, keys);
}

bool CanLose(std::string_view word, std::string_view prefix, std::size_t shortest_stem) {
  return word.starts_with(prefix) && CountCharacters(word.substr(prefix.size())) >= shortest_stem;
}

void AddChanged(std::string_view stem, const decltype(Affixes::changes)& changes, Before before,
                StemKeys& keys) {
  Add(stem, before, keys);
  for (const auto& [from, to] : changes) {
    if (stem.ends_with(from))
      Add(std::string(stem.substr(0, stem.size() - from.size())) + to, before, keys);
  }
}

// Where Korean's particles begin, in a word that starts in another script: "KT가".
std::size_t FirstHangul(std::string_view word) {
  for (std::size_t at = 0; at < word.size();) {
    const std::size_t begin = at;
    if (IsHangul(NextCode(word, at))) return begin;
  }
  return word.size();
}

std::span<const Affixes> AffixesOfAnyPart(std::string_view word, Tongue tongue) {
  const std::size_t hangul = IsAscii(word.back()) ? word.size() : FirstHangul(word);
  return AffixesOf(hangul < word.size() ? word.substr(hangul) : word, tongue);
}

}  // namespace

StemKeys ReadingsOf(std::string_view spelling, Tongue tongue) {
  StemKeys keys;
  const std::string_view word = FoldBriefly(spelling);
  if (word.empty()) return keys;
  if (const std::size_t at = FirstHangul(word); at > 0 && at < word.size()) {
    if (Has(AffixesOf(word.substr(at), tongue).front().endings, word.substr(at)))
      Add(word.substr(0, at), Before::kParticle, keys);
  }
  if (tongue == Tongue::kUnknown && word.front() == spelling.front()) tongue = Tongue::kOther;
  for (const Affixes& affixes : AffixesOfAnyPart(word, tongue)) {
    const bool is_guess = tongue == Tongue::kUnknown && IsAllAscii(word);
    AddReadings(word, affixes, is_guess, keys);
    for (const std::string& prefix : affixes.prefixes) {
      if (!CanLose(word, prefix, kShortestPart)) continue;
      const std::string_view rest = word.substr(prefix.size());
      Add(rest, Before::kEnding, keys);
      AddReadings(rest, affixes, /*is_guess=*/false, keys);
      for (const auto& [end, article] : affixes.articles) {
        if (prefix.ends_with(end)) Add(article + std::string(rest), Before::kEnding, keys);
      }
    }
  }
  return keys;
}

StemKeys StemsOf(std::string_view spelling, bool is_whole_name) {
  StemKeys keys;
  const std::string word = Fold(spelling);
  if (word.empty()) return keys;
  const auto known = AffixesOfAnyPart(word, Tongue::kUnknown);
  const bool is_short =
      is_whole_name && !known.empty() && CountCharacters(word) < known.front().shortest_stem;
  if (is_short) {
    Add(word, Before::kParticle, keys);
    return keys;
  }
  for (const Affixes& affixes : known) {
    AddChanged(word, affixes.changes, Before::kEnding, keys);
    ForEachCut(word, std::min(affixes.shortest_stem, affixes.shortest_before_vowel),
               [&](std::string_view stem, std::string_view ending) {
                 // A dictionary's form ends in a vowel or two, or in Greek's final s.
                 constexpr std::u32string_view kLast = U"aoeyiýáéíаяоеыиіїьйαηοισ";
                 std::size_t last = ending.size() - 1;
                 while (IsContinuation(ending[last])) --last;
                 if (CountCharacters(ending) <= 2 && Has(affixes.vowel_endings, ending) &&
                     kLast.find(CharacterAt(ending, last).code) != std::u32string_view::npos) {
                   AddChanged(stem, affixes.vowel_changes, Before::kVowelEnding, keys);
                   // All but the feminine ones also decline like a word that ends in a consonant.
                   if (!ending.ends_with("а") && !ending.ends_with("я") && !IsAscii(stem.back()))
                     Add(stem, Before::kEnding, keys);
                 }
               });
  }
  return keys;
}

std::string_view RootOf(std::string_view word, Tongue tongue) {
  if (word.empty()) return {};
  const auto known = AffixesOfAnyPart(word, tongue == Tongue::kUnknown ? Tongue::kOther : tongue);
  if (known.empty()) return {};
  const Affixes& affixes = known.front();
  for (std::size_t size = 0; std::exchange(size, word.size()) != word.size();) {
    for (const std::string& prefix : affixes.prefixes) {
      if (word.size() == size && CanLose(word, prefix, affixes.shortest_stem))
        word.remove_prefix(prefix.size());
    }
  }
  for (std::size_t size = 0; std::exchange(size, word.size()) != word.size();) {
    ForEachCut(word, kShortestPart, [&](std::string_view stem, std::string_view ending) {
      const std::size_t letters = CountCharacters(stem);
      const bool is_ending =
          (letters >= affixes.shortest_before_vowel && Has(affixes.vowel_endings, ending)) ||
          (letters >= affixes.shortest_stem &&
           (Has(affixes.endings, ending) || Has(affixes.loose_endings, ending)));
      if (word.size() == size && is_ending) word = stem;
    });
  }
  return FirstCharacters(word, affixes.clue_letters);
}

bool IsTurkishEnding(std::string_view spelling) {
  return Has(AffixesOf("a", Tongue::kTurkish).front().endings, FoldBriefly(spelling));
}

}  // namespace groundswell::text
