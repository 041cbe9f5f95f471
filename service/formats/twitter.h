#pragma once
#include "formats/batch_builder.h"
#include "formats/json.h"

namespace groundswell::formats {

// Twitter v1.1 and X v2: tweets, pages of them, deletes, takedowns and the streams' own messages.
// False, with nothing added, if the record has another shape.
bool DecodeTwitter(Json record, BatchBuilder& out);

}  // namespace groundswell::formats
