#include "detect/rhythm.h"

#include <algorithm>
#include <array>

#include "core/keep_least.h"
#include "detect/columns.h"

namespace groundswell::detect {
namespace {

constexpr std::array<std::int64_t, 2> kPeriods = {24, 7 * 24};
constexpr double kHabitDrift = 2;
// In nats. It is low because whatever is tested here has passed the main threshold already.
constexpr double kClearly = 3;

}  // namespace

std::vector<Rhythm::Count> Rhythm::MostUsed(std::size_t most) const {
  std::vector<Count> counts;
  counts.reserve(rising_.size());
  for (const auto& [clue, uses] : rising_) counts.push_back({clue, uses});
  KeepLeast(counts, std::min(most, counts.size()),
            [](Count count) { return std::pair(~count.uses, count.clue); });
  std::ranges::sort(counts, {}, &Count::clue);
  counts.shrink_to_fit();
  return counts;
}

void Rhythm::AddPosts(Time now, std::size_t posts, std::size_t most_clues) {
  if (hours_.empty() || hours_.back().hour < HourOf(now)) {
    if (!rising_.empty()) hours_.back().counts = MostUsed(most_clues);
    rising_.clear();
    hours_.push_back({HourOf(now)});
    while (HourOf(now) - hours_.front().hour >= kMemory.count()) hours_.pop_front();
  }
  hours_.back().posts += static_cast<double>(posts);
}

void Rhythm::AddUses(Clue clue, std::uint32_t uses, std::size_t most_clues) {
  if (rising_.size() >= 8 * most_clues) {
    const std::vector<Count> kept = MostUsed(4 * most_clues);
    rising_.clear();
    for (const Count count : kept) rising_[count.clue] = count.uses;
  }
  rising_[clue] += uses;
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

double Rhythm::Hour::UsesOf(Clue clue) const {
  const auto found = std::ranges::lower_bound(counts, clue, {}, &Count::clue);
  return found != counts.end() && found->clue == clue ? found->uses : 0;
}

Rate Rhythm::Usual(Clue clue, Time from, Time to) const {
  return UsualOf(from, to, [clue](const Hour& hour) { return hour.UsesOf(clue); });
}

double Rhythm::Lately(Clue clue) const {
  const auto found = rising_.find(clue);
  const bool follows = hours_.size() > 1 && hours_.end()[-2].hour + 1 == hours_.back().hour;
  return (found == rising_.end() ? 0 : found->second) +
         (follows ? hours_.end()[-2].UsesOf(clue) : 0);
}

double Rhythm::UsualPosts(Time from, Time to) const {
  return UsualOf(from, to, [](const Hour& hour) { return hour.posts; }).count;
}

bool Rhythm::Exceeds(double count, double usual) {
  // The usual count was reached at least twice.
  return Surprise({count, 1}, {2 * usual, 2}, kHabitDrift) >= kClearly;
}

void Rhythm::Save(proto::Rhythm& saved) const {
  for (const Hour& hour : hours_) {
    proto::Rhythm::Hour& row = *saved.add_hours();
    row.set_hour(hour.hour);
    row.set_posts(hour.posts);
    row.mutable_clue()->Reserve(std::ssize(hour.counts));
    row.mutable_count()->Reserve(std::ssize(hour.counts));
    for (const Count count : hour.counts) {
      row.add_clue(count.clue.value);
      row.add_count(count.uses);
    }
  }
  for (const Count count : MostUsed(rising_.size())) {
    saved.mutable_rising()->add_clue(count.clue.value);
    saved.mutable_rising()->add_count(count.uses);
  }
}

bool Rhythm::Restore(const proto::Rhythm& saved) {
  for (const proto::Rhythm::Hour& row : saved.hours()) {
    if (!SameSize(row.clue(), row.count())) return false;
    Hour& hour = hours_.emplace_back(Hour{.hour = row.hour(), .posts = row.posts()});
    for (int i = 0; i < row.clue_size(); ++i) hour.counts.push_back({{row.clue(i)}, row.count(i)});
  }
  const proto::Rhythm::Hour& rising = saved.rising();
  if (!SameSize(rising.clue(), rising.count()) || (hours_.empty() && rising.clue_size() > 0))
    return false;
  for (int i = 0; i < rising.clue_size(); ++i) rising_[{rising.clue(i)}] = rising.count(i);
  return true;
}

}  // namespace groundswell::detect
