#pragma once
#include <string_view>
#include <vector>

#include "core/slice.h"
#include "core/token.h"

namespace groundswell::text {

// Forms of a word mostly share their start, in any language that inflects at the end. So a clue is
// a word's first seven letters, less an English ending: "evacuated" and "evacuation" are one.
// Numbers, mentions and cashtags stay whole.
Clue ClueOfWord(std::string_view spelling);

// False also for the part of a link at which a text was cut, which unrelated posts share.
bool IsWholeLink(const Token& token, std::string_view text);

// The same with or without the scheme, "www.", a fragment or tracking parameters.
Clue ClueOfLink(std::string_view url);

// Appends the clues of "Harbour" and "Fire" for "#HarbourFire", and none for a tag of one word.
void AppendCluesInTag(std::string_view hashtag, std::vector<Clue>& clues);

}  // namespace groundswell::text
