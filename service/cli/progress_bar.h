#pragma once
#include <chrono>
#include <string_view>

namespace groundswell::cli {

// One line on standard error, if that is a terminal. It is wiped when this object goes.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void Show(std::string_view doing, double fraction);

 private:
  bool visible_;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace groundswell::cli
