#include "detect/bursts/rhythm.h"

#include <algorithm>
#include <array>

#include "detect/bursts/columns.h"

namespace groundswell::detect::bursts {
namespace {

constexpr std::array<std::int64_t, 2> kPeriods = {24, 7 * 24};
constexpr double kHabitDrift = 2;
// In nats. It is low because whatever is tested here has passed the main threshold already.
constexpr double kClearly = 3;

}  // namespace

void Rhythm::Record(std::int64_t hour, double posts, std::vector<Count> counts) {
  std::ranges::sort(counts, {}, [](Count count) { return std::pair(count.key, count.uses); });
  hours_.push_back({hour, posts, std::move(counts)});
  while (hour - hours_.front().hour >= kMemory.count()) hours_.pop_front();
}

template <typename CountOf>
Rate Rhythm::UsualOf(Time from, Time to, CountOf count_of) const {
  const auto sum = [&](std::int64_t back) {
    Rate total;
    for (auto hour = std::ranges::lower_bound(hours_, HourOf(from) - back, {}, &Hour::hour);
         hour != hours_.end() && hour->hour <= HourOf(to) - back; ++hour) {
      total += {count_of(*hour), hour->posts};
    }
    return total;
  };
  Rate usual;
  for (const std::int64_t period : kPeriods) {
    if (HourOf(to) - HourOf(from) >= period) continue;
    std::array<Rate, 3> earlier;
    std::int64_t back = 0;
    for (Rate& rate : earlier) {
      back += period;
      rate = std::ranges::max({sum(back), sum(back - 1), sum(back + 1)}, {}, &Rate::count);
    }
    std::ranges::sort(earlier, {}, [](Rate rate) { return std::pair(rate.count, rate.span); });
    usual = std::ranges::max(usual, earlier[1], {}, &Rate::count);
  }
  return usual;
}

Rate Rhythm::Usual(Key key, Time from, Time to) const {
  return UsualOf(from, to, [key](const Hour& hour) {
    const auto found = std::ranges::lower_bound(hour.counts, key, {}, &Count::key);
    return found != hour.counts.end() && found->key == key ? found->uses : 0.0;
  });
}

double Rhythm::UsualPosts(Time from, Time to) const {
  return UsualOf(from, to, [](const Hour& hour) { return hour.posts; }).count;
}

bool Rhythm::Exceeds(double count, double usual) {
  // The usual count was reached at least twice.
  return Surprise({count, 1}, {2 * usual, 2}, kHabitDrift) >= kClearly;
}

void Rhythm::Save(proto::BurstRhythm& saved) const {
  for (const Hour& hour : hours_) {
    proto::BurstRhythm::Hour& row = *saved.add_hours();
    row.set_hour(hour.hour);
    row.set_posts(hour.posts);
    row.mutable_key()->Reserve(std::ssize(hour.counts));
    row.mutable_count()->Reserve(std::ssize(hour.counts));
    for (const Count count : hour.counts) {
      row.add_key(count.key);
      row.add_count(count.uses);
    }
  }
}

bool Rhythm::Restore(const proto::BurstRhythm& saved) {
  for (const proto::BurstRhythm::Hour& row : saved.hours()) {
    if (!SameSize(row.key(), row.count())) return false;
    Hour& hour = hours_.emplace_back(Hour{.hour = row.hour(), .posts = row.posts()});
    for (int i = 0; i < row.key_size(); ++i) hour.counts.push_back({row.key(i), row.count(i)});
  }
  return true;
}

}  // namespace groundswell::detect::bursts
