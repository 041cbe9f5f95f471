#pragma once
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <memory>

#include "core/record.h"
#include "engine/options.h"

namespace groundswell::runtime {

// The threads that help the engine's: they decode batches, which come back in the order in which
// they went in, and run models side by side. Only the engine's thread calls it.
class Workers {
 public:
  using Batch = std::shared_ptr<const RecordBatch>;

  // `threads` counts the caller's. With 1, all the work is done by the caller.
  explicit Workers(std::size_t threads);
  ~Workers();

  void Submit(std::function<RecordBatch()> decode);
  // The oldest batch. Rather than wait, the caller decodes what no other thread has started on.
  // Requires one that is pending.
  Batch Take();

  [[nodiscard]] bool empty() const { return pending_.empty(); }
  // There is enough work under way to last the other threads while this one learns from a slice.
  [[nodiscard]] bool full() const { return pending_.size() >= (threads_ == 1 ? 1 : threads_ + 4); }

  // For EngineOptions. It refers to this object.
  engine::ParallelFor ParallelFor();

 private:
  struct Pool;
  struct Task;

  std::shared_ptr<Task> Post(std::function<void()> work);

  std::size_t threads_;
  std::unique_ptr<Pool> pool_;
  std::deque<std::pair<std::shared_ptr<Task>, std::shared_ptr<Batch>>> pending_;
};

}  // namespace groundswell::runtime
