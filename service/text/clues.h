#pragma once
#include <span>
#include <string_view>
#include <vector>

#include "core/slice.h"
#include "core/token.h"
#include "text/tongues.h"

namespace groundswell::text {

// Forms of a word mostly share their start, in any language that inflects at the end. So a clue is
// a word's first seven letters, less an English ending: "evacuated" and "evacuation" are one.
// Where its affixes are known, it is the word's RootOf. Numbers, mentions and cashtags stay whole.
Clue ClueOfWord(std::string_view spelling, Tongue tongue = Tongue::kOther);
// Of two words, in this order.
Clue ClueOfName(Clue first, Clue second);

// False also for the part of a link at which a text was cut, which unrelated posts share.
bool IsWholeLink(const Token& token, std::string_view text);

// The same with or without the scheme, "www.", a fragment or tracking parameters.
Clue ClueOfLink(std::string_view url);

// Appends those that are no term's: of links, and of "Harbour" and "Fire" for "#HarbourFire" and
// "#Harbour_Fire".
void AppendMoreClues(std::string_view text, std::span<const Token> tokens,
                     std::vector<Clue>& clues);

}  // namespace groundswell::text
