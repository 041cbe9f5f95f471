#include "text/characters.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <array>

namespace groundswell::text {
namespace {

constexpr char32_t kZeroWidthJoiner = 0x200D;

bool IsFlagLetter(char32_t code) { return code >= 0x1F1E6 && code <= 0x1F1FF; }

bool IsUnspaced(UChar32 code) {
  return u_getIntPropertyValue(code, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT ||
         uscript_hasScript(code, USCRIPT_HAN) || uscript_hasScript(code, USCRIPT_HIRAGANA) ||
         uscript_hasScript(code, USCRIPT_KATAKANA);
}

Role LookUpRole(UChar32 code) {
  if (u_hasBinaryProperty(code, UCHAR_EXTENDED_PICTOGRAPHIC) || IsFlagLetter(code)) {
    return Role::kEmoji;
  }
  const auto category = U_GET_GC_MASK(code);
  if ((category & U_GC_ND_MASK) != 0) return Role::kDigit;
  if ((category & U_GC_L_MASK) != 0) {
    if (u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return Role::kSeparator;
    if (code == kTatweel || code == kLetterApostrophe) return Role::kMark;
    return IsUnspaced(code) ? Role::kUnspaced : Role::kLetter;
  }
  const bool is_invisible = u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
  return (category & U_GC_M_MASK) != 0 || is_invisible ? Role::kMark : Role::kSeparator;
}

// Skin tones, the tags of regional flags, and the selectors of text or picture style.
bool ModifiesEmoji(char32_t code) {
  return (code >= 0x1F3FB && code <= 0x1F3FF) || (code >= 0xE0020 && code <= 0xE007F) ||
         code == 0xFE0E || code == 0xFE0F;
}

}  // namespace

Role RoleOf(char32_t code) {
  static const auto common = [] {
    std::array<Role, kCommonCodes> roles{};
    for (UChar32 each = 0; each < kCommonCodes; ++each) roles[each] = LookUpRole(each);
    return roles;
  }();
  return code < kCommonCodes ? common[code] : LookUpRole(static_cast<UChar32>(code));
}

std::size_t EmojiEnd(std::string_view text, std::size_t at) {
  const Character first = CharacterAt(text, at);
  std::size_t end = first.end;
  while (true) {
    const Character next = CharacterAt(text, end);
    if (IsFlagLetter(first.code)) return IsFlagLetter(next.code) ? next.end : end;
    if (ModifiesEmoji(next.code)) {
      end = next.end;
      continue;
    }
    const Character joined = CharacterAt(text, next.end);
    if (next.code != kZeroWidthJoiner || joined.role != Role::kEmoji) return end;
    end = joined.end;
  }
}

}  // namespace groundswell::text
