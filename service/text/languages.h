#pragma once
#include <string>
#include <string_view>

namespace groundswell::text {

// "en" for "en-GB", "eng" and "English", and "he" for "iw". Empty if it names no language. X's own
// codes for posts with none, such as "qme", count.
std::string_view LanguageOf(std::string_view tag);

}  // namespace groundswell::text
