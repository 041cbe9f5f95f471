#pragma once
#include "ingest/batch_builder.h"
#include "ingest/json.h"
#include "ingest/options.h"

namespace groundswell::ingest {

// Our own records, as docs/input.md lists them. False, with nothing added, if the record has
// another shape, or is a post with any other member.
bool DecodeNative(Json record, const Options& options, BatchBuilder& out);

}  // namespace groundswell::ingest
