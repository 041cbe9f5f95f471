#pragma once
#include <memory>

#include "formats/cutter.h"
#include "formats/table_header.h"

namespace groundswell::formats {

// Turns the rows under `header` into native records. A stray quote costs at most its own line.
// Fails, naming the flag, if no row tells the order of day and month.
std::unique_ptr<Cutter> CutTable(RecordSink sink, char line_end, TableHeader header,
                                 const Options& options);

}  // namespace groundswell::formats
