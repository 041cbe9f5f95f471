#pragma once
#include "ingest/batch_builder.h"
#include "ingest/json.h"
#include "ingest/options.h"

namespace groundswell::ingest {

// Tells the format by the shape, opens lists, pages and envelopes, and adds at least one record.
void DecodeJson(Json value, const Options& options, BatchBuilder& out);

}  // namespace groundswell::ingest
