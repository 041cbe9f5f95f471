#pragma once
#include "ingest/batch_builder.h"
#include "ingest/json.h"

namespace groundswell::ingest {

// Twitter v1.1 and X v2: tweets, pages of them, deletes and takedowns.
// False, with nothing added, if the record has another shape.
bool DecodeTwitter(Json record, BatchBuilder& out);

// True if a record that holds no post is one of the streams' own messages.
bool IsTwitterNotice(Json record);

}  // namespace groundswell::ingest
