#include "text/style.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/record.h"
#include "text/cue_words.h"

namespace groundswell::text {
namespace {

// What the tokens of a post add up to, a field for each count.
constexpr unsigned kCapitalised = 0;
constexpr unsigned kHashtags = 16;
constexpr unsigned kTags = 32;

constexpr auto kCountOfFirstByte = [] {
  std::array<std::uint64_t, 256> counts{};
  for (unsigned char letter = 'A'; letter <= 'Z'; ++letter) counts[letter] = 1ULL << kCapitalised;
  counts['#'] = 1ULL << kHashtags | 1ULL << kTags;
  counts['$'] = counts['@'] = 1ULL << kTags;
  return counts;
}();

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

bool IsMostlyBorrowed(std::string_view text, std::span<const Token> tokens) {
  const std::size_t sign = text.find(kBorrowedSign);
  return sign != std::string_view::npos && !tokens.empty() &&
         tokens[tokens.size() / 2].offset > sign;
}

}  // namespace

Style StyleOf(std::string_view text, std::span<const Token> tokens) {
  static const CueWords cue_words;
  unsigned marks = text.starts_with('@') ? Style::kAddressed : 0;
  std::uint64_t counts = 0;
  // It takes next to no branches, since they could not be predicted.
  for (const Token& token : tokens) {
    const std::size_t end = token.offset + token.length;
    const auto next = static_cast<unsigned char>(text[std::min(end, text.size() - 1)]);
    const std::uint64_t is_own = token.kind == TokenKind::kAddressee ? 0 : ~0ULL;
    counts += kCountOfFirstByte[static_cast<unsigned char>(text[token.offset])] & is_own;
    marks |= kMarkOfKind[static_cast<std::size_t>(token.kind)] | (kMarkAfter[next] & is_own) |
             cue_words.MarksOf(token.hash);
    if (next >= 0x80) marks |= WideMarkOf(text.substr(end));
  }
  const auto count = [counts](unsigned field) {
    return static_cast<std::uint8_t>(std::min<std::uint64_t>(counts >> field & 0xFFFFU, 255));
  };
  if (IsMostlyBorrowed(text, tokens)) marks |= Style::kBorrowed;
  if (count(kHashtags) > 0) marks |= Style::kTagged;
  return {static_cast<std::uint16_t>(marks),
          static_cast<std::uint8_t>(std::min<std::size_t>(tokens.size(), 255)), count(kCapitalised),
          count(kTags)};
}

}  // namespace groundswell::text
