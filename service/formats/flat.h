#pragma once
#include "formats/batch_builder.h"
#include "formats/json.h"

namespace groundswell::formats {

// Our own records, if this is one and has no other members:
//   {"id", "text", "time"?, "author"?, "lang"?, "url"?, "repost"?}
//   {"delete": post id, "time"?}
//   {"takedown": author, "time"?}
bool DecodeNative(Json record, BatchBuilder& out);

// Any other object, by the usual names of its fields.
void DecodeFlat(Json record, BatchBuilder& out);

}  // namespace groundswell::formats
