#include "text/clues.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <string>

#include "core/hash.h"
#include "text/characters.h"
#include "text/fold.h"
#include "text/forms.h"
#include "text/links.h"
#include "text/stop_words.h"

namespace groundswell::text {
namespace {

constexpr std::size_t kLetters = 7;
constexpr std::size_t kShortestStem = 4;

std::string_view WithoutEnding(std::string_view word) {
  const auto drop = [&word](std::string_view ending, std::size_t shortest) {
    const bool drops = word.ends_with(ending) && word.size() >= shortest + ending.size();
    if (drops) word.remove_suffix(ending.size());
    return drops;
  };
  if (!word.ends_with("ss")) drop("s", kShortestStem - 1);
  drop("ing", kShortestStem) || drop("ed", kShortestStem) || drop("e", kShortestStem);
  return word;
}

void AppendCluesInTag(std::string_view hashtag, std::vector<Clue>& clues) {
  std::size_t begin = 1;
  const auto add = [&](std::size_t end) {
    const std::string_view word = hashtag.substr(begin, end - begin);
    if (word.size() >= 3 && !IsStopWord(HashFolded(word))) clues.push_back(ClueOfWord(word));
    begin = end;
  };
  for (std::size_t at = 2; at < hashtag.size(); ++at) {
    if (absl::ascii_isupper(hashtag[at]) && absl::ascii_islower(hashtag[at - 1])) add(at);
    if (hashtag[at] != '_') continue;
    add(at);
    ++begin;
  }
  if (begin > 1) add(hashtag.size());
}

}  // namespace

Clue ClueOfWord(std::string_view spelling, Tongue tongue) {
  const std::string_view folded = FoldBriefly(spelling);
  // A tag is often several words, and its start alone would be the first of them.
  const bool whole = folded.find_first_of("@$0123456789") != std::string::npos ||
                     (folded.size() > 2 * kLetters && absl::ascii_isascii(folded.front()) &&
                      (tongue <= Tongue::kUnknown || spelling.starts_with('#')));
  std::string_view stem = whole ? folded : RootOf(folded, tongue);
  if (stem.empty()) stem = FirstCharacters(WithoutEnding(folded), kLetters);
  return {static_cast<std::uint32_t>(Hash(stem)) & ~(Clue::kLinkBit | Clue::kNameBit)};
}

Clue ClueOfName(Clue first, Clue second) {
  return {(static_cast<std::uint32_t>(Hash(first.value, second.value)) & ~Clue::kLinkBit) |
          Clue::kNameBit};
}

bool IsWholeLink(const Token& token, std::string_view text) {
  return token.kind == TokenKind::kUrl && !token.SpellingIn(text).ends_with("…") &&
         !text.substr(token.offset + token.length).starts_with("…");
}

Clue ClueOfLink(std::string_view url) {
  const Link link(url);
  std::uint64_t hash = Hash(link.address);
  link.ForEachParameter([&hash](std::string_view each) { hash = Hash(hash, Hash(each)); });
  return {static_cast<std::uint32_t>(hash) | Clue::kLinkBit};
}

void AppendMoreClues(std::string_view text, std::span<const Token> tokens,
                     std::vector<Clue>& clues) {
  for (const Token& token : tokens) {
    const std::string_view spelling = token.SpellingIn(text);
    if (IsWholeLink(token, text)) clues.push_back(ClueOfLink(spelling));
    if (spelling.starts_with('#')) AppendCluesInTag(spelling, clues);
  }
}

}  // namespace groundswell::text
