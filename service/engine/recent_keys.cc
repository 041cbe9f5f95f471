#include "engine/recent_keys.h"

#include "proto/engine.pb.h"

namespace groundswell::engine {

bool RecentKeys::Insert(std::uint64_t key) {
  constexpr std::size_t kLookAhead = 16;
  if (!set_.insert(key).second) return false;
  if (ring_.size() < capacity_) {
    ring_.push_back(key);
    return true;
  }
  if (next_ + kLookAhead < capacity_) set_.prefetch(ring_[next_ + kLookAhead]);
  set_.erase(ring_[next_]);
  ring_[next_] = key;
  if (++next_ == capacity_) next_ = 0;
  return true;
}

void RecentKeys::Save(proto::RecentKeys& out) const {
  out.mutable_keys()->Add(ring_.begin(), ring_.end());
  out.set_next(next_);
}

void RecentKeys::Restore(const proto::RecentKeys& saved) {
  const auto size = static_cast<std::size_t>(saved.keys_size());
  set_.reserve(std::min(size, capacity_));
  for (std::size_t i = 0; i < size; ++i)
    Insert(saved.keys(static_cast<int>((saved.next() + i) % size)));
}

}  // namespace groundswell::engine
