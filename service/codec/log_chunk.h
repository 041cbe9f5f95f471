#pragma once
#include <cstdint>
#include <string>

#include "core/record.h"

namespace groundswell::codec {

// Decoded records on their way into the embedded log, which has yet to give them their places.
struct LogChunk {
  std::string bytes;  // A proto::LogChunk with nothing but the records.
  std::int64_t records = 0;
};

// Leaves out the bytes of rejected records.
LogChunk PackForLog(const RecordBatch& batch);

}  // namespace groundswell::codec
