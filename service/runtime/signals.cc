#include "runtime/signals.h"

#include <atomic>
#include <csignal>

namespace groundswell::runtime {
namespace {

std::atomic<bool> stop_requested = false;

}  // namespace

void CatchStopSignals() {
  struct sigaction action{};
  action.sa_handler = [](int) { stop_requested = true; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool StopRequested() { return stop_requested; }

}  // namespace groundswell::runtime
