#pragma once
#include <span>
#include <string_view>

#include "core/style.h"
#include "core/token.h"

namespace groundswell::text {

// First-person words are known in some thirty languages. In others that mark is never set.
Style StyleOf(std::string_view text, std::span<const Token> tokens);

}  // namespace groundswell::text
