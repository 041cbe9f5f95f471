#pragma once
#include "core/record.h"
#include "formats/options.h"

namespace groundswell::formats {

// Turns bytes into tokenised posts, telling each record's format by its shape. Every raw record
// gives at least one Record, and a bad one affects no other. Runs on any thread.
// Requires a batch with at least one record.
RecordBatch Decode(RawBatch raw, const Options& options = {});

// For those who only count or forward the records.
RecordBatch DecodeWithoutTokens(RawBatch raw, const Options& options);

}  // namespace groundswell::formats
