#include "runtime/workers.h"

#include <atomic>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <ranges>
#include <vector>

namespace groundswell::runtime {

struct Workers::Pool : boost::asio::thread_pool {
  using thread_pool::thread_pool;
};

// Runs once, on whichever thread gets to it first, so the engine's thread never waits for work
// that it could be doing.
struct Workers::Task {
  std::function<void()> work;
  std::atomic_flag started;
  std::atomic_flag done;

  void TryRun() {
    if (started.test_and_set()) return;
    std::exchange(work, nullptr)();
    done.test_and_set();
    done.notify_all();
  }
  void Finish() {
    TryRun();
    done.wait(false);
  }
};

Workers::Workers(std::size_t threads)
    : threads_(threads), pool_(threads > 1 ? std::make_unique<Pool>(threads - 1) : nullptr) {}

Workers::~Workers() = default;

std::shared_ptr<Workers::Task> Workers::Post(std::function<void()> work) {
  auto task = std::make_shared<Task>();
  task->work = std::move(work);
  if (pool_) boost::asio::post(*pool_, [task] { task->TryRun(); });
  return task;
}

void Workers::Submit(std::function<RecordBatch()> decode) {
  auto batch = std::make_shared<Batch>();
  pending_.emplace_back(Post([batch, decode = std::move(decode)] {
                          *batch = std::make_shared<const RecordBatch>(decode());
                        }),
                        batch);
}

Workers::Batch Workers::Take() {
  const auto [task, batch] = std::move(pending_.front());
  pending_.pop_front();
  task->TryRun();
  for (const auto& [later, unused] : pending_) {
    if (!task->done.test()) later->TryRun();
  }
  task->Finish();
  return *batch;
}

engine::ParallelFor Workers::ParallelFor() {
  if (!pool_) return nullptr;
  return [this](std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::shared_ptr<Task>> tasks;
    for (std::size_t index = 1; index < count; ++index) {
      tasks.push_back(Post([&work, index] { work(index); }));
    }
    work(0);
    for (const auto& task : std::views::reverse(tasks)) task->TryRun();
    for (const auto& task : tasks) task->Finish();
  };
}

}  // namespace groundswell::runtime
