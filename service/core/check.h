#pragma once

namespace groundswell {

[[noreturn]] void CheckFailed(const char* condition, const char* file, int line);

}  // namespace groundswell

// Ends the process when an invariant is broken, in release builds too. Never for bad input.
#define CHECK(condition) \
  ((condition) ? static_cast<void>(0) : ::groundswell::CheckFailed(#condition, __FILE__, __LINE__))
