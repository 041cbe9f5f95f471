#include "cli/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <string>

namespace groundswell::cli {

ProgressBar::ProgressBar() : visible_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (visible_) std::fputs("\r\x1B[K", stderr);
}

void ProgressBar::Show(std::string_view doing, double fraction) {
  constexpr int kWidth = 40;
  if (!visible_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;
  fraction = std::clamp(fraction, 0.0, 1.0);
  fmt::print(stderr, "\r\x1B[K{} [{:<{}}] {:3.0f}%", doing,
             std::string(static_cast<std::size_t>(fraction * kWidth), '#'), kWidth, 100 * fraction);
}

}  // namespace groundswell::cli
