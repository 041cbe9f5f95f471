#include "text/passage.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <string>

#include "core/hash.h"
#include "text/characters.h"
#include "text/fold.h"
#include "text/forms.h"
#include "text/links.h"
#include "text/memo.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

// So that keys of different kinds never meet.
enum Salt : std::uint8_t { kCharacter = 3, kAddress, kJoined };

bool IsUnspaced(std::string_view spelling) {
  return !IsAscii(spelling.front()) && CharacterAt(spelling, 0).role == Role::kUnspaced;
}

std::size_t SignBytes(std::string_view spelling) {
  const Character first = CharacterAt(spelling, 0);
  return first.role == Role::kSeparator && first.code != U'$' ? first.end : 0;
}

bool IsTagOfParts(const Token& token, std::string_view spelling) {
  if (token.kind != TokenKind::kWord || SignBytes(spelling) == 0) return false;
  for (Character c = CharacterAt(spelling, 0); c.code != 0; c = CharacterAt(spelling, c.end)) {
    if (c.code == U'_' || c.role == Role::kUnspaced) return true;
  }
  return false;
}

char SymbolAt(std::string_view text, std::size_t at) {
  if (at >= text.size() || (text[at] != '+' && text[at] != '#' && text[at] != '&')) return 0;
  // These open a hashtag, or an entity other than "&amp;".
  const std::string_view rest = text.substr(at + 1, 5);
  if (text[at] == '#' && CharacterAt(rest, 0).role != Role::kSeparator) return 0;
  if (text[at] == '&' && rest.find(';') != std::string_view::npos && !rest.starts_with("amp;"))
    return 0;
  return text[at];
}

}  // namespace

TermHash KeyOfPair(TermHash first, TermHash second) { return {Hash(first.value, second.value)}; }

TermHash KeyWithSymbol(TermHash word, char symbol) {
  return {Hash(word.value, static_cast<unsigned char>(symbol))};
}

TermHash KeyOfAddress(std::string_view host, std::string_view path) {
  const std::string lower = absl::AsciiStrToLower({host.data(), host.size()});
  return {Hash(Hash(Hash(lower), Hash(path)), kAddress)};
}

TermHash KeyOfJoined(std::string_view spelling) {
  thread_local std::string joined;
  joined = spelling.substr(SignBytes(spelling));
  std::erase_if(joined, [](char c) { return c == '_' || c == '.' || c == '-' || c == ' '; });
  return {Hash(HashFolded(joined).value, kJoined)};
}

std::string_view WithoutHost(std::string_view mention) {
  return mention.substr(0, mention.find_first_of("@.", 1));
}

void Passage::Read(std::string_view text, std::span<const Token> tokens, std::string_view lang) {
  text_ = text;
  tokens_ = tokens;
  lang_ = lang;
  tongue_.reset();
  pieces_.clear();
  keys_.clear();
}

void Passage::Read(std::string_view text) {
  own_tokens_.clear();
  Tokenize(text, own_tokens_);
  Read(text, own_tokens_);
}

Tongue Passage::tongue() {
  if (!tongue_) tongue_ = TongueOf(text_, tokens_, lang_, /*bold=*/true);
  return *tongue_;
}

std::span<const Piece> Passage::pieces() {
  if (pieces_.empty()) AddPieces(tokens_, 0);
  return pieces_;
}

void Passage::AddPieces(std::span<const Token> tokens, std::size_t base) {
  for (const Token& token : tokens) {
    const auto begin = static_cast<std::uint32_t>(base + token.offset);
    const std::uint32_t end = begin + token.length;
    const std::string_view spelling = text_.substr(begin, token.length);
    if (IsTagOfParts(token, spelling)) {
      const std::size_t sign = SignBytes(spelling);
      AddPieces(Tokenize(spelling.substr(sign)), begin + sign);
    } else if (IsUnspaced(spelling)) {
      const std::string_view folded = FoldBriefly(spelling);
      const bool is_in_place = folded.size() == spelling.size();
      for (std::size_t at = 0; at < folded.size();) {
        const std::size_t from = at;
        const char32_t code = NextCode(folded, at);
        pieces_.push_back({.hash = {Hash(code, kCharacter)},
                           .begin = static_cast<std::uint32_t>(is_in_place ? begin + from : begin),
                           .end = static_cast<std::uint32_t>(is_in_place ? begin + at : end),
                           .unspaced = true});
      }
    } else if (CharacterAt(spelling, 0).role != Role::kMark) {
      pieces_.push_back({token.hash, begin, end, token.kind, false, SymbolAt(text_, end)});
    }
  }
}

std::span<const TermHash> Passage::keys() {
  if (!keys_.empty()) return keys_;
  const bool inflects = tongue() != Tongue::kOther;
  bool has_parts = false;
  for (const Token& token : tokens_) {
    keys_.push_back(token.hash);
    const std::string_view spelling = token.SpellingIn(text_);
    if (const char symbol = SymbolAt(text_, token.offset + token.length); symbol != 0)
      keys_.push_back(KeyWithSymbol(token.hash, symbol));
    const bool is_plain = IsAsciiAlnum(spelling.front()) && IsAscii(spelling.back());
    if (is_plain && !inflects && token.kind != TokenKind::kUrl) continue;
    has_parts = has_parts || IsUnspaced(spelling) || IsTagOfParts(token, spelling);
    AddKeys(token);
  }
  if (!has_parts) return keys_;
  const Piece* last = nullptr;
  for (const Piece& piece : pieces()) {
    const std::string_view spelling = text_.substr(piece.begin, piece.end - piece.begin);
    if (!piece.unspaced) {
      keys_.push_back(piece.hash);
      if (piece.kind == TokenKind::kWord) AddReadings(spelling);
    } else if (last != nullptr && last->unspaced) {
      keys_.push_back(KeyOfPair(last->hash, piece.hash));
    }
    last = &piece;
  }
  return keys_;
}

void Passage::AddKeys(const Token& token) {
  const std::string_view spelling = token.SpellingIn(text_);
  if (token.kind == TokenKind::kUrl) {
    const Link link(spelling);
    keys_.push_back(KeyOfAddress(link.host, link.address.substr(link.host.size())));
    for (std::string_view site = link.host; site.find('.') != std::string_view::npos;
         site.remove_prefix(site.find('.') + 1)) {
      keys_.push_back(KeyOfAddress(site));
    }
    return;
  }
  if (token.kind == TokenKind::kEmoji || IsUnspaced(spelling)) return;
  if (SignBytes(spelling) > 0) keys_.push_back(KeyOfJoined(spelling));
  if (token.kind == TokenKind::kWord) {
    AddReadings(spelling);
  } else if (const std::string_view name = WithoutHost(spelling);
             SignBytes(spelling) > 0 && name != spelling) {
    keys_.push_back(KeyOfJoined(name));
  }
}

void Passage::AddReadings(std::string_view spelling) {
  if (tongue() == Tongue::kOther && IsAscii(spelling.back())) return;
  thread_local Memo<StemKeys, 1 << 13> memo;
  const std::uint64_t hash = Hash(Hash(spelling), static_cast<std::uint64_t>(tongue()));
  const StemKeys* readings = memo.Find(hash);
  if (readings == nullptr) readings = &memo.Keep(hash, ReadingsOf(spelling, tongue()));
  keys_.insert(keys_.end(), readings->begin(), readings->end());
}

}  // namespace groundswell::text
