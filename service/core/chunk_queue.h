#pragma once
#include <cstddef>
#include <deque>
#include <memory>
#include <utility>

namespace groundswell {

// A queue that grows in its last chunk and shrinks by whole chunks. A copy shares all chunks but
// the last, so it is cheap, and another thread may read it while the original goes on changing.
template <typename Chunk>
class ChunkQueue {
 public:
  Chunk& last() { return last_; }
  [[nodiscard]] const Chunk& last() const { return last_; }
  // Counts the last, so it is never 0.
  [[nodiscard]] std::size_t size() const { return full_.size() + 1; }
  const Chunk& operator[](std::size_t index) const {
    return index < full_.size() ? *full_[index] : last_;
  }

  void Push(Chunk chunk) {
    full_.push_back(std::make_shared<const Chunk>(std::exchange(last_, std::move(chunk))));
  }
  // Requires more than one.
  void PopFront() { full_.pop_front(); }
  void Replace(std::size_t index, Chunk chunk) {
    if (index < full_.size()) {
      full_[index] = std::make_shared<const Chunk>(std::move(chunk));
    } else {
      last_ = std::move(chunk);
    }
  }

 private:
  std::deque<std::shared_ptr<const Chunk>> full_;
  Chunk last_;
};

}  // namespace groundswell
