#include "text/fold.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <bitset>
#include <cstring>
#include <utility>

#include "core/check.h"

#include "text/characters.h"
#include "text/memo.h"
#include "text/variants.h"

namespace groundswell::text {
namespace {

const icu::Normalizer2& Normalizer() {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2* const normalizer =
      icu::Normalizer2::getNFKCCasefoldInstance(status);
  CHECK(U_SUCCESS(status));
  return *normalizer;
}

void CaseFold(std::string_view spelling, std::string& folded) {
  UErrorCode status = U_ZERO_ERROR;
  folded.clear();
  icu::StringByteSink<std::string> sink(&folded);
  Normalizer().normalizeUTF8(0, spelling, sink, nullptr, status);
  CHECK(U_SUCCESS(status));
}

// Case folding writes the Turkish İ as an i and a dot above.
bool IsSilent(char32_t code, std::string_view before) {
  return code == U'\'' || code == U'’' || code == kLetterApostrophe || code == kTatweel ||
         (code == U'\u0307' && before.ends_with('i'));
}

// True for most words without capitals. False only means that it takes a closer look.
bool IsFolded(std::string_view spelling) {
  // The characters that fold to themselves, and do not combine with the one before.
  static const auto settled = [] {
    std::bitset<kCommonCodes> codes;
    for (UChar32 code = '0'; code < kCommonCodes; ++code) {
      codes[code] = code != 0xFFFD && Normalizer().hasBoundaryBefore(code) &&
                    !IsSilent(code, "i") && !HasVariants(code) &&
                    !u_hasBinaryProperty(code, UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED);
    }
    return codes;
  }();
  char32_t last = 0;
  char32_t before_last = 0;
  for (std::size_t at = 0; at < spelling.size();) {
    const char32_t code = NextCode(spelling, at);
    if (code >= settled.size() || !settled[code] || (code == last && code == before_last))
      return false;
    before_last = std::exchange(last, code);
  }
  return true;
}

// Valid until the thread's next call.
std::string_view FoldInPlace(std::string_view spelling) {
  thread_local std::string word;
  CaseFold(spelling, word);
  UnifyVariants(word);
  const bool is_handle = word.starts_with('@') || word.starts_with('$');
  const std::size_t start = word.starts_with('#') ? 1 : 0;
  std::size_t size = 0;
  Character next = CharacterAt(word, start);
  for (std::size_t at = start, end = start; at < word.size(); at = end) {
    const Character first = next;
    std::size_t repeats = 0;
    for (; end < word.size() && next.code == first.code; ++repeats) {
      end = next.end;
      next = CharacterAt(word, end);
    }
    std::size_t kept = IsSilent(first.code, {word.data(), size}) ? 0 : end - at;
    if (repeats >= 3 && first.role == Role::kLetter && !is_handle) {
      const bool is_whole_word = at == start && end == word.size();  // "AAA" is no stretched "A".
      kept = (first.end - at) * (is_whole_word ? 3 : 1);
    }
    if (size != at) std::memmove(&word[size], &word[at], kept);
    size += kept;
  }
  return {word.data(), size};
}

}  // namespace

std::string Fold(std::string_view spelling) { return std::string(FoldInPlace(spelling)); }

std::string_view FoldBriefly(std::string_view spelling) {
  return IsFolded(spelling) ? spelling : FoldInPlace(spelling);
}

std::string CaseFolded(std::string_view spelling) {
  std::string folded;
  CaseFold(spelling, folded);
  return folded;
}

TermHash HashTerm(std::string_view folded) {
  ShortTerm filled{};
  if (folded.size() > sizeof filled) return {Hash(folded)};
  folded.copy(reinterpret_cast<char*>(filled.data()), folded.size());
  return HashTerm(filled);
}

TermHash HashFolded(std::string_view spelling) {
  if (IsFolded(spelling)) return HashTerm(spelling);
  thread_local Memo<TermHash, 1 << 15> memo;  // 512 KiB.
  const std::uint64_t hash = Hash(spelling);
  const TermHash* const known = memo.Find(hash);
  return known != nullptr ? *known : memo.Keep(hash, HashTerm(FoldInPlace(spelling)));
}

}  // namespace groundswell::text
