#pragma once
#include <cstddef>
#include <memory>
#include <string_view>

#include "core/result.h"
#include "ingest/framing/cutter.h"
#include "ingest/options.h"

namespace groundswell::ingest {

// With so many bytes, StartCutter does not ask for more.
inline constexpr std::size_t kEnoughToTell = 257 << 10;

// Tells the layout from the start of an input, and returns its cutter, which has taken those bytes.
// Null if it takes more of them to tell, which is never so `at_end`. `likely` is as for Splitter.
Result<std::unique_ptr<Cutter>> StartCutter(std::string_view bytes, bool at_end,
                                            const Options& options, Layout likely,
                                            const RecordSink& sink);

}  // namespace groundswell::ingest
