#include "detect/steady_clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "detect/columns.h"

namespace groundswell::detect {

Time SteadyClock::Advance(Time now, std::size_t posts) {
  constexpr double kKept = 0.8;
  if (const double leap = ToSeconds(now - now_); leap > 0 && now_ != Time{}) {
    // One leap that is far longer than the last says nothing of the pace.
    const double usual = last_leap_ > 0 ? std::min(leap, 2 * last_leap_) : leap;
    pace_ = {pace_.count * kKept + std::exchange(posts_since_leap_, 0), pace_.span * kKept + usual};
    lead_ = std::max(lead_, 0.0) - leap;
    most_lead_ = std::max(std::min(leap, std::exchange(last_leap_, leap)), lead_);
  }
  now_ = std::max(now_, now);
  posts_since_leap_ += static_cast<double>(posts);
  if (pace_.count > 0)
    lead_ = std::min(lead_ + static_cast<double>(posts) / pace_.Mean(), most_lead_);
  return now_ + Duration(std::llround(1000 * lead_));
}

void SteadyClock::Save(proto::SteadyClock& saved) const {
  saved.set_now(ToMillis(now_));
  saved.set_lead(lead_);
  saved.set_most_lead(most_lead_);
  saved.set_last_leap(last_leap_);
  saved.set_posts_since_leap(posts_since_leap_);
  SaveRate(pace_, *saved.mutable_pace());
}

void SteadyClock::Restore(const proto::SteadyClock& saved) {
  now_ = FromMillis(saved.now());
  lead_ = saved.lead();
  most_lead_ = saved.most_lead();
  last_leap_ = saved.last_leap();
  posts_since_leap_ = saved.posts_since_leap();
  pace_ = RestoreRate(saved.pace());
}

}  // namespace groundswell::detect
