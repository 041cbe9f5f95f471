#include "text/style.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/check.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

// Left out are those that are also common words of another of these languages.
constexpr std::string_view kFirstPerson =
    "i i'm i've i'd me my myself imo yo mi mis eu meu minha je j'ai moi mon ich mich mir mein "
    "meine io mio mia ik mij mijn jag jeg minä mä mnie mój jsem benim bana aku saya gue gua ako "
    "tôi mình я мне меня мой моя мені мене εγώ μου אני שלי أنا انا मैं मुझे मेरा 나는 내가 저는 제가 "
    "私 僕 俺 我 ฉัน ผม";

// Each word has its place or the next, so a look-up takes no branch.
class FirstPersonWords {
 public:
  FirstPersonWords() {
    for (const Token& token : Tokenize(kFirstPerson)) {
      std::size_t at = token.hash.value % kPlaces;
      if (words_[at].value != 0 && words_[at] != token.hash) ++at;
      CHECK(words_[at].value == 0 || words_[at] == token.hash);
      words_[at] = token.hash;
    }
  }
  [[nodiscard]] bool Has(TermHash word) const {
    const std::size_t at = word.value % kPlaces;
    return static_cast<int>(words_[at] == word) + static_cast<int>(words_[at + 1] == word) != 0;
  }

 private:
  static constexpr std::size_t kPlaces = 4096;
  std::array<TermHash, kPlaces + 1> words_{};
};

// The mark that a byte gives when it follows a token. That spares reading the whole text again.
constexpr auto kMarkAfter = [] {
  std::array<std::uint8_t, 256> marks{};
  marks['?'] = Style::kQuestion;
  marks['!'] = Style::kExclamation;
  marks[':'] = marks['"'] = Style::kQuoted;
  return marks;
}();

constexpr auto kMarkOfKind = [] {
  std::array<std::uint8_t, 8> marks{};
  marks[static_cast<std::size_t>(TokenKind::kUrl)] = Style::kLink;
  marks[static_cast<std::size_t>(TokenKind::kNumber)] = Style::kNumber;
  marks[static_cast<std::size_t>(TokenKind::kEmoji)] = Style::kAddressed;
  return marks;
}();

std::uint8_t WideMarkOf(std::string_view rest) {
  if (rest.starts_with("？") || rest.starts_with("؟")) return Style::kQuestion;
  if (rest.starts_with("！")) return Style::kExclamation;
  return rest.starts_with("”") || rest.starts_with("»") || rest.starts_with("」") ||
                 rest.starts_with("：")
             ? Style::kQuoted
             : 0;
}

}  // namespace

Style StyleOf(std::string_view text, std::span<const Token> tokens) {
  static const FirstPersonWords first_person;
  unsigned marks = text.starts_with('@') ? Style::kAddressed : 0;
  unsigned capitalised = 0;
  unsigned tags = 0;
  for (const Token& token : tokens) {
    const char first = text[token.offset];
    const std::size_t end = token.offset + token.length;
    const auto next = static_cast<unsigned char>(end < text.size() ? text[end] : ' ');
    capitalised += first >= 'A' && first <= 'Z' ? 1 : 0;
    tags += first == '#' || first == '$' || token.kind == TokenKind::kMention ? 1 : 0;
    marks |= kMarkOfKind[static_cast<std::size_t>(token.kind)] |
             (token.kind == TokenKind::kAddressee ? 0 : kMarkAfter[next]) |
             (first == '#' ? Style::kTagged : 0) |
             (first_person.Has(token.hash) ? Style::kFirstPerson : 0);
    if (next >= 0x80) marks |= WideMarkOf(text.substr(end));
  }
  const auto capped = [](std::size_t count) {
    return static_cast<std::uint8_t>(std::min<std::size_t>(count, 255));
  };
  return {static_cast<std::uint8_t>(marks), capped(tokens.size()), capped(capitalised),
          capped(tags)};
}

}  // namespace groundswell::text
