#pragma once
#include <absl/container/flat_hash_map.h>

#include <chrono>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/slice.h"
#include "core/time.h"
#include "detect/surprise.h"

namespace groundswell::proto {
class Rhythm;
}

namespace groundswell::detect {

// What stood out in each hour of the last three weeks, to tell a habit from news.
class Rhythm {
 public:
  struct Count {
    Clue clue;
    std::uint32_t uses = 0;
  };

  static constexpr std::chrono::hours kMemory{22 * 24};

  static std::int64_t HourOf(Time time) {
    return std::chrono::floor<std::chrono::hours>(time).time_since_epoch().count();
  }

  // Call it before each slice's uses, with times that never fall. Of an hour that has ended it
  // keeps the `most_clues` that were used most.
  void AddPosts(Time now, std::size_t posts, std::size_t most_clues);
  // Only for the uses of a clue that is rising.
  void AddUses(Clue clue, std::uint32_t uses, std::size_t most_clues);

  // The uses of a clue, among all posts, that the whole hours from `from` to `to` usually hold.
  // Usually is on two of the last three days, or on this weekday in two of the last three weeks,
  // up to an hour earlier or later. What happened only once is no habit.
  [[nodiscard]] Rate Usual(Clue clue, Time from, Time to) const;
  // Its uses in this hour and the one before.
  [[nodiscard]] double Lately(Clue clue) const;
  // The same as Usual for all posts.
  [[nodiscard]] double UsualPosts(Time from, Time to) const;

  // Whether a count is clearly more than twice the usual one.
  static bool Exceeds(double count, double usual);

  [[nodiscard]] std::size_t size() const { return hours_.size(); }

  void Save(proto::Rhythm& saved) const;
  [[nodiscard]] bool Restore(const proto::Rhythm& saved);

 private:
  struct Hour {
    std::int64_t hour = 0;
    double posts = 0;
    std::vector<Count> counts;  // By clue.

    [[nodiscard]] double UsesOf(Clue clue) const;
  };

  [[nodiscard]] std::vector<Count> MostUsed(std::size_t most) const;
  template <typename CountOf>
  Rate UsualOf(Time from, Time to, CountOf count_of) const;

  std::deque<Hour> hours_;  // The last is the present one, whose counts are in `rising_`.
  absl::flat_hash_map<Clue, std::uint32_t> rising_;
};

}  // namespace groundswell::detect
