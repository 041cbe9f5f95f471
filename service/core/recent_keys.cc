#include "core/recent_keys.h"

namespace groundswell {

void KeyQueue::Push(std::uint64_t key) {
  if (chunks_.last().size() == kChunkKeys) {
    chunks_.Push({});
    chunks_.last().reserve(kChunkKeys);
  }
  chunks_.last().push_back(key);
  ++size_;
}

void KeyQueue::Pop() {
  --size_;
  if (++gone_ <= kChunkKeys) return;
  chunks_.PopFront();
  gone_ -= kChunkKeys;
}

bool RecentKeys::Insert(std::uint64_t key) {
  constexpr std::size_t kLookAhead = 16;
  if (!set_.insert(key).second) return false;
  queue_.Push(key);
  // A feed that has come this far will probably fill it, and each step of growth is a rehash.
  if (size() == capacity_ / 8) set_.reserve(capacity_);
  if (size() <= capacity_) return true;
  if (kLookAhead < size()) Prefetch(queue_[kLookAhead]);
  set_.erase(queue_[0]);
  queue_.Pop();
  return true;
}

void RecentKeys::Restore(std::span<const std::uint64_t> saved) {
  set_.reserve(std::min(saved.size(), capacity_));
  for (const std::uint64_t key : saved) Insert(key);
}

}  // namespace groundswell
