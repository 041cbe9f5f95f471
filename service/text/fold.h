#pragma once
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/hash.h"
#include "core/ids.h"

namespace groundswell::text {

// The form in which two spellings of a word are equal: Unicode's NFKC case folding, with no
// leading '#' or apostrophes, and with a stretched letter ("goooal") written once. Accents stay,
// but for those of UnifyVariants.
std::string Fold(std::string_view spelling);
// The same. It is valid until the thread folds another.
std::string_view FoldBriefly(std::string_view spelling);

// Case folding alone, for what is shown.
std::string CaseFolded(std::string_view spelling);

// The hash that a token with this spelling has.
TermHash HashFolded(std::string_view spelling);

// A folded word of up to 16 bytes is filled up with zeros, so that hashing it takes no branch.
using ShortTerm = std::array<std::uint64_t, 2>;

inline TermHash HashTerm(const ShortTerm& folded) {
  return {Hash({reinterpret_cast<const char*>(folded.data()), sizeof folded})};
}
TermHash HashTerm(std::string_view folded);

}  // namespace groundswell::text
