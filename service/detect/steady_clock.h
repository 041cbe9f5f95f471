#pragma once
#include <cstddef>

#include "core/time.h"
#include "detect/surprise.h"

namespace groundswell::proto {
class SteadyClock;
}

namespace groundswell::detect {

// Event time with its steps smoothed out. Times in whole minutes, or one post from a fast clock,
// make it leap and then stand still, and a rate measured by it would look like a burst. This clock
// spreads each leap over the posts that follow, at the feed's usual pace.
class SteadyClock {
 public:
  // Call it for each slice of the whole feed. Returns a time that never falls.
  Time Advance(Time now, std::size_t posts);
  // How long a slice of so many posts took to write, whatever their times say.
  [[nodiscard]] double SecondsOf(std::size_t posts) const {
    return posts > 1 && pace_.count > 0 ? static_cast<double>(posts - 1) / pace_.Mean() : 0;
  }

  void Save(proto::SteadyClock& saved) const;
  void Restore(const proto::SteadyClock& saved);

 private:
  Time now_;
  double lead_ = 0;  // Seconds from `now_` to the steady time. It is mostly negative.
  double most_lead_ = 0;
  double last_leap_ = 0;
  double posts_since_leap_ = 0;
  Rate pace_;  // Posts in seconds, over the last few leaps.
};

}  // namespace groundswell::detect
