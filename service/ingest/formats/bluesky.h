#pragma once
#include <optional>
#include <string_view>

#include "ingest/batch_builder.h"
#include "ingest/json.h"

namespace groundswell::ingest {

// An event of Jetstream v1 or v2. False, with nothing added, if the record has another shape.
bool DecodeBluesky(Json record, BatchBuilder& out);

// When Jetstream saw the event in this frame, whatever its kind.
std::optional<Time> JetstreamTime(std::string_view frame);

}  // namespace groundswell::ingest
