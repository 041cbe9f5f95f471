#pragma once
#include <string_view>
#include <vector>

namespace groundswell::text {

// The sentences of a text in any script, without the space after each.
std::vector<std::string_view> Sentences(std::string_view text);

}  // namespace groundswell::text
