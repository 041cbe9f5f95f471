#include "core/recent_keys.h"

#include <gtest/gtest.h>

#include <deque>
#include <random>
#include <set>

namespace groundswell {
namespace {

TEST(RecentKeys, HoldsExactlyTheLastDistinctKeys) {
  for (const std::size_t capacity : {1, 17, 16'384, 20'000}) {
    RecentKeys keys(capacity);
    std::deque<std::uint64_t> order;
    std::set<std::uint64_t> held;
    std::mt19937 random(capacity);
    for (int i = 0; i < 100'000; ++i) {
      const std::uint64_t key = random() % (3 * capacity);
      const bool is_new = held.insert(key).second;
      ASSERT_EQ(keys.Insert(key), is_new) << capacity << " at " << i;
      if (is_new) order.push_back(key);
      if (order.size() <= capacity) continue;
      held.erase(order.front());
      order.pop_front();
    }
    ASSERT_EQ(keys.size(), capacity);
    for (std::size_t i = 0; i < capacity; ++i) ASSERT_EQ(keys.queue()[i], order[i]);
  }
}

}  // namespace
}  // namespace groundswell
