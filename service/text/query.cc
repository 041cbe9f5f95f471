#include "text/query.h"

#include <algorithm>

#include "text/characters.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

bool IsSmall(const Token& token) {
  return token.kind == TokenKind::kParticle || IsStopWord(token.hash);
}

// Where no spaces are written, it is cut at each particle and between words of two characters.
std::vector<std::string_view> WordsOf(std::string_view piece) {
  const std::vector<Token> tokens = Tokenize(piece);
  const auto stands_alone = [piece](const Token& token) {
    const std::string_view word = token.SpellingIn(piece);
    return CharacterAt(word, 0).role == Role::kUnspaced &&
           (IsSmall(token) || (IsHan(CharacterAt(word, 0).code) && CountCharacters(word) > 1));
  };
  if (tokens.empty() || !std::ranges::all_of(tokens, stands_alone)) return {piece};
  std::vector<std::string_view> words;
  words.reserve(tokens.size());
  for (const Token& token : tokens) words.push_back(token.SpellingIn(piece));
  return words;
}

// "the", but not "#the" or "C++".
bool IsSmallWord(std::string_view word) {
  const std::vector<Token> tokens = Tokenize(word);
  return tokens.size() == 1 && IsSmall(tokens.front()) &&
         word.find_first_of("#+&") == std::string_view::npos;
}

}  // namespace

Query::Query(std::string_view written) {
  std::vector<std::string_view> small;
  const auto add = [this](std::string_view part) {
    Name name(part);
    if (name.empty()) {
      ignored.emplace_back(part);
    } else {
      parts.push_back({std::string(part), std::move(name)});
    }
  };
  while (!written.empty()) {
    const bool is_quoted = written.starts_with('"');
    written.remove_prefix(is_quoted ? 1 : 0);
    const std::size_t end = is_quoted
                                ? written.find('"')
                                : std::min(written.find_first_of(" \t\n"), written.find("\u3000"));
    const std::string_view piece = written.substr(0, end);
    written.remove_prefix(CharacterAt(written, piece.size()).end);
    if (piece.empty()) continue;
    for (const std::string_view word : is_quoted ? std::vector{piece} : WordsOf(piece))
      !is_quoted&& IsSmallWord(word) ? small.push_back(word) : add(word);
  }
  if (parts.empty()) {
    std::ranges::for_each(small, add);
  } else {
    ignored.insert(ignored.end(), small.begin(), small.end());
  }
}

}  // namespace groundswell::text
