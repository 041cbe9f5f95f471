#pragma once
#include <fmt/core.h>

#include <functional>
#include <string_view>

#include "core/result.h"

namespace groundswell::feed {

// Gives the next bytes, valid until the next call, or none at the end.
using ByteSource = std::function<Result<std::string_view>()>;

inline Error Damaged(const char* reason) {
  return {Code::kInvalidInput, fmt::format("the compressed data is cut short or damaged ({})",
                                           reason == nullptr ? "no cause given" : reason)};
}

}  // namespace groundswell::feed
