#pragma once
#include <functional>
#include <memory>
#include <string_view>

#include "core/result.h"

namespace groundswell::feed {

// Gives the next bytes, valid until the next call, or none at the end.
using ByteSource = std::function<Result<std::string_view>()>;

// What `packed` holds, if `start`, its first bytes, are those of gzip, zstd, bzip2, xz, lz4 or zip.
// Otherwise null. Of a stream that is cut short or damaged, it gives what it can and then fails.
// It fails with kInvalidConfig once a zstd window has filled half of `memory_budget`.
ByteSource Unpack(std::string_view start, ByteSource packed, std::size_t memory_budget);

}  // namespace groundswell::feed
