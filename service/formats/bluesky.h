#pragma once
#include <optional>
#include <string_view>

#include "formats/batch_builder.h"
#include "formats/json.h"

namespace groundswell::formats {

// An event of Jetstream v1 or v2. False, with nothing added, if the record has another shape.
bool DecodeBluesky(Json record, BatchBuilder& out);

// When Jetstream saw the event in this frame, whatever its kind.
std::optional<Time> JetstreamTime(std::string_view frame);

}  // namespace groundswell::formats
