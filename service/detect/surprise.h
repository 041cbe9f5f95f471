#pragma once
#include <cmath>

namespace groundswell::detect {

// So many events in so much opportunity: posts with a term among all posts, or posts in seconds.
struct Rate {
  double count = 0;
  double span = 0;

  [[nodiscard]] double Mean() const { return span > 0 ? count / span : 0; }
  Rate& operator+=(Rate other) {
    count += other.count;
    span += other.span;
    return *this;
  }
};

// The evidence, in nats, that the rate `now` is more than `drift` times the rate `before`.
//
// If it is not, each of the k + m events falls in the recent span w, and not in the earlier span n,
// with a chance of at most f = drift * w / (drift * w + n). The log likelihood ratio is
//
//   k * ln(k / ((k + m) * f)) + m * ln(m / ((k + m) * (1 - f)))
//
// Both rates are estimates, so a short history gives little evidence, and a word never seen before
// gives k * ln(1 / f), not infinity. That is why a cold start needs no special rule.
inline double Surprise(Rate now, Rate before, double drift) {
  if (now.count <= 0 || now.span <= 0 || before.span <= 0) return 0;
  const double chance = drift * now.span / (drift * now.span + before.span);
  const double events = now.count + before.count;
  if (now.count <= events * chance) return 0;
  const double recent = now.count * std::log(now.count / (events * chance));
  if (before.count <= 0) return recent;
  return recent + before.count * std::log(before.count / (events * (1 - chance)));
}

}  // namespace groundswell::detect
