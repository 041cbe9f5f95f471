#pragma once
#include <unicode/utf8.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace groundswell::text {

// What a character does in a token.
enum class Role : std::uint8_t {
  kSeparator,  // Spaces, punctuation, and bytes that are not UTF-8.
  kLetter,
  kDigit,
  kMark,      // Continues a word but cannot start one: accents, and invisible characters.
  kUnspaced,  // A letter of a script that is written without spaces.
  kEmoji,
};

inline constexpr UChar32 kCommonCodes = 0x20000;  // Living scripts and emoji lie below.

// Unicode calls these letters, but they only stretch or join a word.
inline constexpr char32_t kTatweel = 0x0640;
inline constexpr char32_t kLetterApostrophe = 0x02BC;

struct Character {
  char32_t code = 0;
  Role role = Role::kSeparator;
  std::size_t end = 0;  // The offset after it.
};

constexpr bool IsAsciiDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsAsciiLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool IsAsciiAlnum(char c) { return IsAsciiLetter(c) || IsAsciiDigit(c); }
constexpr bool IsAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }

constexpr bool IsCyrillic(char32_t code) { return code >= 0x0400 && code <= 0x052F; }
constexpr bool IsArabic(char32_t code) { return code >= 0x0620 && code <= 0x06FF; }
constexpr bool IsHangul(char32_t code) { return code >= 0xAC00 && code <= 0xD7A3; }
constexpr bool IsHan(char32_t code) { return code >= 0x3400 && code <= 0x9FFF; }
constexpr bool IsContinuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

inline bool IsAllAscii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return (bits & 0x8080808080808080) == 0;
}

inline std::size_t CountCharacters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, IsContinuation);
}

inline std::string_view FirstCharacters(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  while (end < text.size() && (IsContinuation(text[end]) || count-- > 0)) ++end;
  return text.substr(0, end);
}

Role RoleOf(char32_t code);

// Moves `at` past a character. Bytes that are not UTF-8 give U+FFFD.
[[gnu::always_inline]] inline char32_t NextCode(std::string_view text, std::size_t& at) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(bytes, at, text.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
  return static_cast<char32_t>(code);
}

// The character at byte `at`. At or past the end of the text it is a separator with code 0.
[[gnu::always_inline]] inline Character CharacterAt(std::string_view text, std::size_t at) {
  if (at >= text.size()) return {.end = at};
  if (const char c = text[at]; IsAscii(c)) {
    const Role other = IsAsciiDigit(c) ? Role::kDigit : Role::kSeparator;
    return {.code = static_cast<char32_t>(c),
            .role = IsAsciiLetter(c) ? Role::kLetter : other,
            .end = at + 1};
  }
  const char32_t code = NextCode(text, at);
  return {.code = code, .role = RoleOf(code), .end = at};
}

// The end of the emoji that starts at `at`, with its modifiers, joined parts or second flag letter.
std::size_t EmojiEnd(std::string_view text, std::size_t at);

}  // namespace groundswell::text
