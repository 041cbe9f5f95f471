#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace groundswell::ingest {

// Rewrites what common writers put in JSON and simdjson refuses. A byte order mark goes. An escaped
// half of a surrogate pair, as collectors leave when they cut a text, becomes U+FFFD. Python's NaN
// and Infinity become null, and an integer that may not fit 64 bits a string.
// Nothing if it is no object or array, or has none of these.
std::optional<std::string> MendJson(std::string_view json);

}  // namespace groundswell::ingest
