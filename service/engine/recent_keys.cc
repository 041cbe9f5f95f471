#include "engine/recent_keys.h"

#include "proto/engine.pb.h"

namespace groundswell::engine {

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

void KeyQueue::Save(proto::RecentKeys& out) const {
  out.mutable_keys()->Reserve(static_cast<int>(size_));
  for (std::size_t i = 0; i < size_; ++i) out.add_keys((*this)[i]);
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

void RecentKeys::Restore(const proto::RecentKeys& saved) {
  set_.reserve(std::min<std::size_t>(saved.keys_size(), capacity_));
  for (const std::uint64_t key : saved.keys()) Insert(key);
}

}  // namespace groundswell::engine
