#pragma once
#include <cstddef>
#include <string>
#include <string_view>

namespace groundswell::text {

// The text on one line and with no control characters, so that it can neither steer a terminal nor
// forge a line of a log or a message. It is cut, with "…", after `most_characters`.
std::string OneLine(std::string_view text, std::size_t most_characters);

// Up to so many bytes of it, cut between characters, and "…" if there was more.
std::string Shortened(std::string_view text, std::size_t bytes);

}  // namespace groundswell::text
