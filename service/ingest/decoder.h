#pragma once
#include "core/raw_batch.h"
#include "ingest/batch_builder.h"
#include "ingest/options.h"

namespace groundswell::ingest {

// What users are told of such a feed.
inline constexpr std::string_view kNoAuthors =
    "No post has an author, so one account's flood counts as a crowd. If a field holds one, name "
    "it with --author-field.";

// Turns bytes into tokenised posts, telling each record's format by its shape. Every raw record
// gives at least one Record, and a bad one affects no other. Runs on any thread.
// Requires a batch with at least one record.
RecordBatch Decode(RawBatch raw, const Options& options = {}, Stage stage = Stage::kTokenised);

}  // namespace groundswell::ingest
