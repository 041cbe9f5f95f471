#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/token.h"
#include "text/tongues.h"

namespace groundswell::text {

// The least that a name can match: a word, or one character of a script without spaces.
struct Piece {
  TermHash hash;  // Of a word, its token's.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  TokenKind kind = TokenKind::kWord;
  bool unspaced = false;
  char symbol = 0;  // The '+', '#' or '&' that follows it at once, as in "C++" and "AT&T".
};

// A text as names are looked for in it. It works out only what it is asked for, and can be reused
// without allocating. All that it is given must outlive its use.
class Passage {
 public:
  void Read(std::string_view text, std::span<const Token> tokens, std::string_view lang = {});
  void Read(std::string_view text);
  // For a text whose tongue was told before.
  void SetTongue(Tongue tongue) { tongue_ = tongue; }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::span<const Token> tokens() const { return tokens_; }
  Tongue tongue();
  // A hashtag of several words is taken apart.
  std::span<const Piece> pieces();
  // Every name that it holds has one of its keys among these. They may repeat.
  std::span<const TermHash> keys();

 private:
  void AddPieces(std::span<const Token> tokens, std::size_t base);
  void AddKeys(const Token& token);
  void AddReadings(std::string_view spelling);

  std::string_view text_;
  std::span<const Token> tokens_;
  std::string_view lang_;
  std::optional<Tongue> tongue_;
  std::vector<Token> own_tokens_;
  std::vector<Piece> pieces_;
  std::vector<TermHash> keys_;
};

// The keys that are no word's. They are stored with recent posts.
TermHash KeyOfPair(TermHash first, TermHash second);
TermHash KeyWithSymbol(TermHash word, char symbol);
TermHash KeyOfAddress(std::string_view host, std::string_view path = {});
// Of a name, hashtag or mention as one word, without its sign, spaces, '_', '.' and '-'.
TermHash KeyOfJoined(std::string_view spelling);
// A mention without its host: "@ann" of "@ann@mas.to" and "@ann.bsky.social".
std::string_view WithoutHost(std::string_view mention);

}  // namespace groundswell::text
