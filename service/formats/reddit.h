#pragma once

#include "formats/batch_builder.h"
#include "formats/json.h"

namespace groundswell::formats {

// A submission, or a comment with its replies. False, with nothing added, if the record has another
// shape.
bool DecodeReddit(Json record, BatchBuilder& out);

}  // namespace groundswell::formats
