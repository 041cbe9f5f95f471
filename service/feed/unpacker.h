#pragma once
#include <string_view>

#include "core/result.h"
#include "feed/byte_source.h"

namespace groundswell::feed {

// What `packed` holds, if `start`, its first bytes, are those of gzip, zstd, bzip2, xz or lz4.
// Otherwise null. Of a stream that is cut short or damaged, it gives what it can and then fails.
// It fails with kInvalidConfig once a zstd window has filled half of `memory_budget`.
ByteSource Unpack(std::string_view start, ByteSource packed, std::size_t memory_budget);

}  // namespace groundswell::feed
