#pragma once
#include <string>

namespace groundswell::text {

// Rewrites a case-folded word in one of the spellings that writers take for the same: without the
// marks that capitals or haste leave out, and with one of each set of look-alike letters.
void UnifyVariants(std::string& word);

// Whether UnifyVariants may change a word for having this character.
bool HasVariants(char32_t code);

}  // namespace groundswell::text
