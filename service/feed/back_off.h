#pragma once
#include <chrono>
#include <functional>

#include "clients/clock.h"
#include "core/result.h"
#include "core/time.h"

namespace groundswell::feed {

// Whether the process has been asked to stop. Waits ask it ten times a second.
using Stopping = std::function<bool()>;

// False if a stop cut the wait short.
bool SleepUntil(Steady::time_point end, const Stopping& stopping);

// Waits that double from a quarter of a second up to half a minute.
class BackOff {
 public:
  // Logs the failure and waits. False if a stop cut the wait short.
  bool After(const Error& failure, const Stopping& stopping);
  void Reset() { *this = {}; }

 private:
  Duration wait_{250};
};

}  // namespace groundswell::feed
