#pragma once
#include <string>

#include "core/record.h"

namespace groundswell::codec {

// Writes a post, a delete, a takedown or a rejection as the line of native JSON that Decode reads
// back as the same. Requires one of those fates.
std::string WriteNative(const Parsed& parsed);

}  // namespace groundswell::codec
