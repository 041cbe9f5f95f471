#pragma once
#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace groundswell {

// Leaves the `count` least items, in no order, in linear time. Requires at least so many. Which
// those are must not depend on the order that they came in, so no two may rank the same.
template <typename Item, typename Rank = std::identity>
void KeepLeast(std::vector<Item>& items, std::size_t count, Rank rank = {}) {
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {}, rank);
  items.resize(count);
}

}  // namespace groundswell
