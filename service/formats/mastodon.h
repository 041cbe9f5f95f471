#pragma once

#include "formats/batch_builder.h"
#include "formats/json.h"

namespace groundswell::formats {

// A status, or a frame of the streaming API. False, with nothing added, if the record has another
// shape.
bool DecodeMastodon(Json record, BatchBuilder& out);

}  // namespace groundswell::formats
