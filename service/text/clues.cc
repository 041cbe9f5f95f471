#include "text/clues.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <string>

#include "core/hash.h"
#include "text/fold.h"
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

std::string_view FirstLetters(std::string_view word) {
  std::size_t end = 0;
  for (std::size_t letters = 0; end < word.size(); ++end) {
    if ((static_cast<unsigned char>(word[end]) & 0xC0U) != 0x80U && letters++ == kLetters) break;
  }
  return word.substr(0, end);
}

bool IsTracking(std::string_view parameter) {
  const std::string_view name = parameter.substr(0, parameter.find('='));
  constexpr std::string_view kNames[] = {"s",     "t",     "si",     "ref",    "ref_src",
                                         "cmpid", "gclid", "fbclid", "igshid", "smid"};
  return name.starts_with("utm") || std::ranges::count(kNames, name) > 0;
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
  }
  if (begin > 1) add(hashtag.size());
}

}  // namespace

Clue ClueOfWord(std::string_view spelling) {
  const std::string folded = Fold(spelling);
  // A tag is often several words, and its start alone would be the first of them.
  const bool whole = folded.find_first_of("@$0123456789") != std::string::npos ||
                     (folded.size() > 2 * kLetters && absl::ascii_isascii(folded.front()));
  const std::string_view stem = whole ? folded : FirstLetters(WithoutEnding(folded));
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
  if (const std::size_t scheme = url.find("://"); scheme != std::string_view::npos)
    url.remove_prefix(scheme + 3);
  if (url.starts_with("www.")) url.remove_prefix(4);
  url = url.substr(0, url.find('#'));
  std::string_view path = url.substr(0, url.find('?'));
  std::string_view query = url.substr(std::min(path.size() + 1, url.size()));
  if (path.ends_with('/')) path.remove_suffix(1);
  std::uint64_t hash = Hash(path);
  while (!query.empty()) {
    const std::string_view parameter = query.substr(0, query.find('&'));
    query.remove_prefix(std::min(parameter.size() + 1, query.size()));
    if (!IsTracking(parameter)) hash = Hash(hash, Hash(parameter));
  }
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
