#pragma once

#include "ingest/batch_builder.h"
#include "ingest/json.h"

namespace groundswell::ingest {

// A status, or a frame of the streaming API. False, with nothing added, if the record has another
// shape.
bool DecodeMastodon(Json record, BatchBuilder& out);

}  // namespace groundswell::ingest
