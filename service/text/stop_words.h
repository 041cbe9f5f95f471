#pragma once
#include "core/ids.h"

namespace groundswell::text {

// Whether this is a function word or a piece of chat filler in one of the commonest languages.
// The list only gives a new service a head start: in any language, models discount common words by
// the feed's own counts.
bool IsStopWord(TermHash word);

}  // namespace groundswell::text
