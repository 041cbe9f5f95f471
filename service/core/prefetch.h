#pragma once

namespace groundswell {

// Starts to fetch the place of `key` in an Abseil hash table. GCC takes a function that only
// prefetches for one with no effect and drops the call, so the library's is inlined into one that
// has an effect.
template <typename Table, typename Key>
[[gnu::flatten]] void PrefetchKey(const Table& table, Key key) {
  table.prefetch(key);
  asm volatile("");
}

}  // namespace groundswell
