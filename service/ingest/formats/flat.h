#pragma once
#include "ingest/batch_builder.h"
#include "ingest/fields.h"
#include "ingest/json.h"
#include "ingest/options.h"

// Each is false, with nothing added, if the record has another shape.
namespace groundswell::ingest {

// Our own records. A post with any other member is not one of them.
//   {"id", "text", "time"?, "author"?, "handle"?, "lang"?, "url"?, "repost"?, "reply_to"?,
//    "repost_of"?}
//   {"delete": post id, "time"?}
//   {"takedown": author, "time"?}
//   {"rejected": fate, "reason"}   stands in a log for a row that could not become a record
bool DecodeNative(Json record, const Options& options, BatchBuilder& out);

// Any object with a text, by the names in `options` or else the usual ones.
bool DecodeFlat(Json record, const Options& options, BatchBuilder& out);

// Whether the object has that field under a usual name.
bool HasUsual(Json record, Field field);

}  // namespace groundswell::ingest
