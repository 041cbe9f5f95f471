#pragma once
#include <absl/container/inlined_vector.h>

#include <string_view>

#include "core/ids.h"
#include "text/tongues.h"

// Words without their particles, clitics and endings, by the tables of affixes.cc.
namespace groundswell::text {

using StemKeys = absl::InlinedVector<TermHash, 4>;

// A word of a post is a form of a name if one of its readings is one of the name's stems. Neither
// is ever the hash of a word.
StemKeys ReadingsOf(std::string_view spelling, Tongue tongue);
StemKeys StemsOf(std::string_view spelling, bool is_whole_name);

// What is left of a folded word when all that could be an affix is taken off, and no more than its
// first few letters. That is often too much, but it is the same for all its forms. Empty if the
// word has no known affixes.
std::string_view RootOf(std::string_view word, Tongue tongue);

// Whether this is an ending that Turkish writes after a name and an apostrophe.
bool IsTurkishEnding(std::string_view spelling);

}  // namespace groundswell::text
