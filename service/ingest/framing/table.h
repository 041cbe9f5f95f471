#pragma once
#include <memory>

#include "ingest/framing/cutter.h"
#include "ingest/framing/table_header.h"

namespace groundswell::ingest {

// Turns the rows under `header` into posts. A stray quote costs at most its own line.
// Fails, naming the flag, if no row tells the order of day and month.
std::unique_ptr<Cutter> CutTable(RecordSink sink, char line_end, TableHeader header,
                                 const Options& options);

}  // namespace groundswell::ingest
