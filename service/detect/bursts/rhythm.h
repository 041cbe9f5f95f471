#pragma once
#include <chrono>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/time.h"
#include "detect/bursts/surprise.h"

namespace groundswell::proto {
class BurstRhythm;
}

namespace groundswell::detect::bursts {

// What stood out in each hour of the last three weeks, to tell a habit from news.
class Rhythm {
 public:
  // Bits of a term's hash, which outlives its id.
  using Key = std::uint32_t;
  struct Count {
    Key key = 0;
    std::uint32_t uses = 0;
  };
  static constexpr std::chrono::hours kMemory{22 * 24};

  static std::int64_t HourOf(Time time) {
    return std::chrono::floor<std::chrono::hours>(time).time_since_epoch().count();
  }

  // Requires ascending hours. Forgets those that are over kMemory older.
  void Record(std::int64_t hour, double posts, std::vector<Count> counts);

  // The uses of a term, among all posts, that the whole hours from `from` to `to` usually hold.
  // Usually is on two of the last three days, or on this weekday in two of the last three weeks,
  // up to an hour earlier or later. What happened only once is no habit.
  [[nodiscard]] Rate Usual(Key key, Time from, Time to) const;
  // The same for all posts.
  [[nodiscard]] double UsualPosts(Time from, Time to) const;

  // Whether a count is clearly more than twice the usual one.
  static bool Exceeds(double count, double usual);

  [[nodiscard]] std::size_t size() const { return hours_.size(); }

  void Save(proto::BurstRhythm& saved) const;
  [[nodiscard]] bool Restore(const proto::BurstRhythm& saved);

 private:
  struct Hour {
    std::int64_t hour = 0;
    double posts = 0;
    std::vector<Count> counts;  // By key.
  };

  template <typename CountOf>
  Rate UsualOf(Time from, Time to, CountOf count_of) const;

  std::deque<Hour> hours_;
};

}  // namespace groundswell::detect::bursts
