#include "feed/back_off.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace groundswell::feed {

using namespace std::chrono_literals;

bool SleepUntil(Steady::time_point end, const Stopping& stopping) {
  while (!stopping() && Steady::now() < end)
    std::this_thread::sleep_until(std::min(end, Steady::now() + 100ms));
  return !stopping();
}

bool BackOff::After(const Error& failure, const Stopping& stopping) {
  spdlog::warn("{}; trying again in {}", failure.message, FormatDuration(wait_));
  return SleepUntil(Steady::now() + std::exchange(wait_, std::min<Duration>(2 * wait_, 30s)),
                    stopping);
}

}  // namespace groundswell::feed
