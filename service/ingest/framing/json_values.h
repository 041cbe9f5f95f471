#pragma once
#include <memory>

#include "ingest/framing/cutter.h"

namespace groundswell::ingest {

// Cuts JSON that does not keep to lines: the items of arrays of any length, or objects one after
// another. Each comes out on one line. After a broken one, it goes on at the next that starts a
// line.
std::unique_ptr<Cutter> CutJsonValues(RecordSink sink);

}  // namespace groundswell::ingest
