#pragma once
#include <cmath>

#include "detect/parameters.h"

namespace groundswell::detect {

// Raises the gate while candidates come fast. It counts in event time, so a replay spends its
// effort as the live service did.
struct Effort {
  static constexpr double kSeconds = 10;

  double recent = 0;  // Examinations, fading over kSeconds.

  void Pass(Duration elapsed) { recent *= std::exp(-ToSeconds(elapsed) / kSeconds); }
  [[nodiscard]] double Gate() const {
    return kParameters.gate + std::max(0.0, recent / kSeconds - kParameters.free_examinations) /
                                  kParameters.examinations_a_nat;
  }
};

}  // namespace groundswell::detect
