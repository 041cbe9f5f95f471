#pragma once
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/chunk_queue.h"
#include "core/prefetch.h"

namespace groundswell {

// Keys in the order of their coming. A copy shares most of its memory.
class KeyQueue {
 public:
  void Push(std::uint64_t key);
  void Pop();
  // From the oldest.
  std::uint64_t operator[](std::size_t index) const {
    return chunks_[(gone_ + index) / kChunkKeys][(gone_ + index) % kChunkKeys];
  }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::size_t kChunkKeys = 16'384;

  ChunkQueue<std::vector<std::uint64_t>> chunks_;
  std::size_t gone_ = 0;  // From the first chunk.
  std::size_t size_ = 0;
};

// The last `capacity` distinct keys. The keys must be hashes already.
class RecentKeys {
 public:
  explicit RecentKeys(std::size_t capacity) : capacity_(capacity) {}

  // False if it was there. Otherwise the oldest key may leave.
  bool Insert(std::uint64_t key);
  [[nodiscard]] bool Contains(std::uint64_t key) const { return set_.contains(key); }
  // The set is far larger than the cache, so call this some keys before Insert.
  void Prefetch(std::uint64_t key) const { PrefetchKey(set_, key); }

  [[nodiscard]] std::size_t size() const { return queue_.size(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  // All that needs saving.
  [[nodiscard]] const KeyQueue& queue() const { return queue_; }
  // Keeps the newest if they do not all fit.
  void Restore(std::span<const std::uint64_t> saved);

 private:
  std::size_t capacity_;
  absl::flat_hash_set<std::uint64_t> set_;
  KeyQueue queue_;
};

}  // namespace groundswell
