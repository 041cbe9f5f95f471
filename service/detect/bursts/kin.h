#pragma once
#include <string_view>
#include <vector>

#include "text/vocabulary.h"

// How different terms can name the same thing.
namespace groundswell::detect::bursts {

// Appends the known words of a hashtag that is spelled like #HarbourFire, unless `terms` has them.
void AppendParts(TermId tag, const text::Vocabulary& vocabulary, std::vector<TermId>& terms);

// Whether a folded `word` is a form of the folded `name` or is built on it: flood, floods and
// flooding; refinery and refinería; harbour and prayforharbour. It needs no list for any language,
// and is too loose to count by, so it only helps to tell which story a burst belongs to.
bool IsKin(std::string_view word, std::string_view name);

}  // namespace groundswell::detect::bursts
