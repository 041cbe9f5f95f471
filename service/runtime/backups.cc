#include "runtime/backups.h"

#include <condition_variable>
#include <fstream>
#include <mutex>

namespace groundswell::runtime {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto kAbandonedAfter = 12h;  // Its links would keep erased text on the disk.

// Throws fs::filesystem_error.
void AnswerRequests(const fs::path& data_dir, store::Store& store) {
  for (const fs::directory_entry& entry : fs::directory_iterator(data_dir)) {
    const fs::path& request = entry.path();
    if (!request.filename().string().starts_with(kBackupRequestPrefix) ||
        !fs::exists(request / "request"))
      continue;
    if (entry.last_write_time() < fs::file_time_type::clock::now() - kAbandonedAfter) {
      fs::remove_all(request);
    } else if (!fs::exists(request / "store") && !fs::exists(request / "failure")) {
      const Status copied = store.database().CopyTo(request / "store");
      if (!copied.ok()) std::ofstream(request / "failure") << copied.error().message;
    }
  }
}

}  // namespace

std::jthread AnswerBackups(fs::path data_dir, store::Store& store) {
  return std::jthread([data_dir = std::move(data_dir), &store](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    while (!std::condition_variable_any().wait_for(lock, stop, 500ms,
                                                   [&stop] { return stop.stop_requested(); })) {
      try {
        AnswerRequests(data_dir, store);
      } catch (const fs::filesystem_error&) {  // NOLINT(bugprone-empty-catch): `backup` removed its
                                               // folder, or will time out.
      }
    }
  });
}

}  // namespace groundswell::runtime
