#pragma once
#include <string>
#include <string_view>

#include "core/ids.h"

namespace groundswell::text {

// The form in which two spellings of a word are equal: Unicode's NFKC case folding, with no
// leading '#' or apostrophes, and with a stretched letter ("goooal") written once. Accents stay.
std::string Fold(std::string_view spelling);

// The hash that a token with this spelling has.
TermHash HashFolded(std::string_view spelling);

}  // namespace groundswell::text
