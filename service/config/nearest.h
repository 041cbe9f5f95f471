#pragma once
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace groundswell::config {

// The name that `typed` is most likely a slip for, if any is close enough.
std::optional<std::string> NearestName(std::string_view typed, std::span<const std::string> names);

}  // namespace groundswell::config
