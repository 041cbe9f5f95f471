#pragma once
#include <chrono>

#include "core/time.h"

namespace groundswell {

using Steady = std::chrono::steady_clock;

inline Time WallTime() { return floor<Duration>(std::chrono::system_clock::now()); }

}  // namespace groundswell
