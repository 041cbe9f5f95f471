#pragma once
#include <cstdint>
#include <span>
#include <string_view>

#include "core/token.h"

namespace groundswell::text {

// The languages in Latin letters whose endings are known. Any other script tells its own.
enum class Tongue : std::uint8_t {
  kOther,    // English and the like, whose names take no endings.
  kUnknown,  // Nothing tells. A capitalised word may have the endings of any of the next three.
  kTurkish,
  kFinnish,
  kSlavic,
};

// From the feed's `lang`, which may be empty or wrong, and the post's letters and small words.
// Where nothing is sure it takes two signs or, if it is to be `bold`, one word such as "w" or "ja".
Tongue TongueOf(std::string_view text, std::span<const Token> tokens, std::string_view lang,
                bool bold = false);

}  // namespace groundswell::text
