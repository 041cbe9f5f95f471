#include "codec/log_chunk.h"

#include "codec/stored.h"
#include "proto/store.pb.h"

namespace groundswell::codec {

// Messages that are joined are one message, so a single record's memory serves for all.
LogChunk PackForLog(const RecordBatch& batch) {
  LogChunk packed{.records = std::ssize(batch.records)};
  proto::LogChunk one;
  proto::Record& stored = *one.add_records();
  for (const Record& record : batch.records) {
    stored.Clear();
    Write(record.parsed(), stored);
    one.AppendToString(&packed.bytes);
  }
  return packed;
}

}  // namespace groundswell::codec
