#include "text/fold.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <array>

#include "core/check.h"
#include "core/hash.h"
#include "text/characters.h"

namespace groundswell::text {
namespace {

std::string CaseFold(std::string_view spelling) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2* const normalizer =
      icu::Normalizer2::getNFKCCasefoldInstance(status);
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded);
  normalizer->normalizeUTF8(0, spelling, sink, nullptr, status);
  CHECK(U_SUCCESS(status));
  return folded;
}

}  // namespace

std::string Fold(std::string_view spelling) {
  const std::string cased = CaseFold(spelling);
  const bool is_handle = cased.starts_with('@') || cased.starts_with('$');
  const std::size_t start = cased.starts_with('#') ? 1 : 0;
  std::string folded;
  for (std::size_t at = start; at < cased.size();) {
    const Character first = CharacterAt(cased, at);
    const std::size_t width = first.end - at;
    std::size_t end = first.end;
    while (end < cased.size() && cased.compare(end, width, cased, at, width) == 0) end += width;
    std::size_t repeats = (end - at) / width;
    if (repeats >= 3 && first.role == Role::kLetter && !is_handle) {
      repeats = at == start && end == cased.size() ? 3 : 1;  // "AAA" is not a stretched "A".
    }
    if (first.code != U'\'' && first.code != U'’') folded.append(cased, at, repeats * width);
    at = end;
  }
  return folded;
}

TermHash HashFolded(std::string_view spelling) {
  std::array<char, 64> lower;
  const std::string_view word = spelling.substr(spelling.starts_with('#') ? 1 : 0);
  bool plain = word.size() <= lower.size();
  char last = 0;
  char before_last = 0;
  for (std::size_t i = 0; plain && i < word.size(); ++i) {
    const char c = static_cast<char>(word[i] | (word[i] >= 'A' && word[i] <= 'Z' ? 0x20 : 0));
    plain = IsAscii(c) && c != '\'' && (c != last || c != before_last);
    lower[i] = c;
    before_last = last;
    last = c;
  }
  return {plain ? Hash({lower.data(), word.size()}) : Hash(Fold(spelling))};
}

}  // namespace groundswell::text
