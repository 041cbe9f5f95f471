#pragma once
#include <cstdint>
#include <string_view>

#include "core/ids.h"

namespace groundswell {

// Stored by number. The kinds up to kCashtag can become terms.
enum class TokenKind : std::uint8_t {
  kWord,  // A hashtag too: #Boston and Boston are one term.
  kNumber,
  kMention,
  kCashtag,
  kAddressee,  // A mention that opens a reply, or follows "RT" or "via".
  kParticle,   // Too short to carry a subject: one letter or digit, or a few hiragana.
  kUrl,
  kEmoji,
};

constexpr bool CanBeTerm(TokenKind kind) { return kind <= TokenKind::kCashtag; }

struct Token {
  TermHash hash;
  std::uint32_t offset = 0;  // Where it is spelled in the text, in bytes.
  std::uint16_t length = 0;
  TokenKind kind = TokenKind::kWord;
  std::uint8_t variant = 0;  // Tells the spellings of one hash apart, all but 1 in 256 times.

  [[nodiscard]] std::string_view SpellingIn(std::string_view text) const {
    return {text.data() + offset, length};
  }
  friend bool operator==(const Token&, const Token&) = default;
};

}  // namespace groundswell
