#pragma once
#include <cstdint>
#include <span>
#include <string_view>

namespace groundswell::text {

// Where each word ends in a run of a script that is written without spaces, by ICU's dictionaries.
// Valid until the thread's next call.
std::span<const std::uint32_t> WordEnds(std::string_view run);

}  // namespace groundswell::text
