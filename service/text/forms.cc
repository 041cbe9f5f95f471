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
// Arabic's "to the" drops the first letter of the article.
constexpr std::string_view kToThe = "\u0644\u0644";
constexpr std::string_view kArticle = "\u0627\u0644";

enum class Before : std::uint8_t { kEnding = 1, kVowelEnding };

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

void AddReadings(std::string_view word, const Affixes& affixes, StemKeys& keys) {
  ForEachCut(word, affixes.shortest_stem, [&](std::string_view stem, std::string_view ending) {
    if (Has(affixes.endings, ending)) Add(stem, Before::kEnding, keys);
    if (Has(affixes.vowel_endings, ending)) Add(stem, Before::kVowelEnding, keys);
  });
}

bool CanLose(std::string_view word, std::string_view prefix, const Affixes& affixes) {
  return word.starts_with(prefix) &&
         CountCharacters(word.substr(prefix.size())) >= affixes.shortest_stem;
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
  if (tongue == Tongue::kUnknown && word.front() == spelling.front()) tongue = Tongue::kOther;
  for (const Affixes& affixes : AffixesOfAnyPart(word, tongue)) {
    AddReadings(word, affixes, keys);
    for (const std::string& prefix : affixes.prefixes) {
      if (!CanLose(word, prefix, affixes)) continue;
      const std::string_view rest = word.substr(prefix.size());
      Add(rest, Before::kEnding, keys);
      AddReadings(rest, affixes, keys);
      if (prefix.ends_with(kToThe)) Add(std::string(kArticle).append(rest), Before::kEnding, keys);
    }
  }
  return keys;
}

StemKeys StemsOf(std::string_view spelling) {
  StemKeys keys;
  const std::string word = Fold(spelling);
  if (word.empty()) return keys;
  Add(word, Before::kEnding, keys);  // Korean's particles follow any word.
  for (const Affixes& affixes : AffixesOfAnyPart(word, Tongue::kUnknown)) {
    AddChanged(word, affixes.changes, Before::kEnding, keys);
    ForEachCut(word, affixes.shortest_stem, [&](std::string_view stem, std::string_view ending) {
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
      if (word.size() == size && CanLose(word, prefix, affixes)) word.remove_prefix(prefix.size());
    }
  }
  for (std::size_t size = 0; std::exchange(size, word.size()) != word.size();) {
    ForEachCut(word, affixes.shortest_stem, [&](std::string_view stem, std::string_view ending) {
      if (word.size() == size &&
          (Has(affixes.endings, ending) || Has(affixes.vowel_endings, ending) ||
           Has(affixes.loose_endings, ending))) {
        word = stem;
      }
    });
  }
  return FirstCharacters(word, affixes.clue_letters);
}

bool IsTurkishEnding(std::string_view spelling) {
  return Has(AffixesOf("a", Tongue::kTurkish).front().endings, FoldBriefly(spelling));
}

}  // namespace groundswell::text
