#pragma once
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace groundswell::proto {
class RecentKeys;
}

namespace groundswell::engine {

// The last `capacity` distinct keys. The keys must be hashes already.
class RecentKeys {
 public:
  explicit RecentKeys(std::size_t capacity) : capacity_(capacity) {}

  // False if it was there. Otherwise the oldest key may leave.
  bool Insert(std::uint64_t key);
  [[nodiscard]] bool Contains(std::uint64_t key) const { return set_.contains(key); }
  // The set is far larger than the cache, so call this some keys before Insert.
  void Prefetch(std::uint64_t key) const { set_.prefetch(key); }

  [[nodiscard]] std::size_t size() const { return ring_.size(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  void Save(proto::RecentKeys& out) const;
  // Keeps the newest if they do not all fit.
  void Restore(const proto::RecentKeys& saved);

 private:
  std::size_t capacity_;
  absl::flat_hash_set<std::uint64_t> set_;
  std::vector<std::uint64_t> ring_;
  std::size_t next_ = 0;  // The oldest, once the ring is full.
};

}  // namespace groundswell::engine
