#pragma once
#include <string>

#include "core/record.h"

namespace groundswell::formats {

// Writes a post, a delete, a takedown or a rejection as the line of native JSON that Decode reads
// back as the same. A post's label goes under `label_field`. Requires one of those fates.
std::string WriteNative(Fate fate, const Post& post, std::string_view label_field = {});

}  // namespace groundswell::formats
