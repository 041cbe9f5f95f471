#pragma once

#include "ingest/batch_builder.h"
#include "ingest/json.h"

namespace groundswell::ingest {

// A submission, or a comment with its replies. False, with nothing added, if the record has another
// shape.
bool DecodeReddit(Json record, BatchBuilder& out);

}  // namespace groundswell::ingest
