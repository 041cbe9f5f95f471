// The commands `backup` and `restore`.
#include <dirent.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "cli/command.h"
#include "clients/clock.h"
#include "config/settings.h"
#include "runtime/backups.h"
#include "runtime/signals.h"

namespace groundswell::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto kLongestWait = 60s;

// The functions here that use the file system throw fs::filesystem_error.

// Throws if `result` is that of a failed system call.
void Require(int result, const std::string& doing, const fs::path& path) {
  if (result < 0) throw fs::filesystem_error(doing, path, {errno, std::generic_category()});
}

void SyncFileSystemOf(const fs::path& directory) {
  const std::unique_ptr<DIR, int (*)(DIR*)> opened(opendir(directory.c_str()), closedir);
  Require(opened ? syncfs(dirfd(opened.get())) : -1, "cannot sync", directory);
}

// A folder in the data directory for a store's hard links. They hold post text, so it is as private
// as the store, and it goes with this object whatever fails.
class RequestFolder {
 public:
  explicit RequestFolder(const fs::path& data_dir)
      : path_(data_dir / fmt::format("{}{}-{}", runtime::kBackupRequestPrefix, ToMillis(WallTime()),
                                     getpid())) {
    struct stat store{};
    Require(stat((data_dir / "store").c_str(), &store), "cannot read", data_dir);
    Require(mkdir(path_.c_str(), S_IRWXU), "cannot make", path_);
    // Root may back up a service that runs as another user.
    if (store.st_uid != geteuid())
      Require(chown(path_.c_str(), store.st_uid, store.st_gid), "cannot hand over", path_);
    std::ofstream(path_ / "request").put('\n');
  }
  RequestFolder(const RequestFolder&) = delete;
  RequestFolder& operator=(const RequestFolder&) = delete;
  ~RequestFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// The store appears under its name only when it is whole and durable.
void CopyStore(const fs::path& from, const fs::path& to) {
  const fs::path partial = to / "store.partial";
  fs::create_directories(to);
  fs::remove_all(partial);
  fs::create_directory(partial);
  fs::permissions(partial, fs::perms::owner_all);
  fs::copy(from / "store", partial);
  SyncFileSystemOf(to);
  fs::rename(partial, to / "store");
  SyncFileSystemOf(to);
}

Status AwaitService(const fs::path& request) {
  for (const auto give_up = Steady::now() + kLongestWait; !fs::exists(request / "store");
       std::this_thread::sleep_for(50ms)) {
    if (std::string failure; std::getline(std::ifstream(request / "failure"), failure))
      return Error{Code::kUnavailable, failure};
    if (runtime::StopRequested() || Steady::now() > give_up)
      return Error{Code::kUnavailable, "the service did not answer"};
  }
  return {};
}

Status Backup(const config::Config& config, const fs::path& target) {
  if (!fs::exists(config.data_dir / "store")) {
    return Error{Code::kInvalidConfig,
                 fmt::format("--data-dir: {} holds no state", config.data_dir.string())};
  }
  if (fs::exists(target / "store"))
    return Error{Code::kInvalidConfig, fmt::format("{} holds a backup already", target.string())};
  const auto stopped = store::Database::Open(config.data_dir / "store", config.store_bytes());
  if (!stopped.ok() && stopped.error().code != Code::kConflict) return stopped.error();
  runtime::CatchStopSignals();
  const RequestFolder request(config.data_dir);
  RETURN_IF_ERROR(stopped.ok() ? stopped.value()->CopyTo(request.path() / "store")
                               : AwaitService(request.path()));
  CopyStore(request.path(), target);
  return {};
}

Status Restore(const config::Config& config, const fs::path& backup) {
  if (!fs::exists(backup / "store"))
    return Error{Code::kInvalidInput, fmt::format("{} is not a backup", backup.string())};
  if (fs::exists(config.data_dir / "store")) {
    return Error{
        Code::kInvalidConfig,
        fmt::format("--data-dir: {} holds state already; move it away, or name a new directory",
                    config.data_dir.string())};
  }
  CopyStore(backup, config.data_dir);
  Status adopted = store::Store::Adopt(config.data_dir, config.store_bytes(), WallTime());
  if (!adopted.ok()) fs::remove_all(config.data_dir / "store");
  return adopted;
}

Command FileCommand(std::string name, std::string help, std::string directory_help,
                    std::string done, Status (*work)(const config::Config&, const fs::path&)) {
  return {std::move(name),
          std::move(help),
          config::kData,
          {{"DIRECTORY", "", std::move(directory_help)}},
          [work, done = std::move(done)](const config::Config& config,
                                         const Arguments& arguments) -> Status {
            try {
              RETURN_IF_ERROR(work(config, arguments.One("DIRECTORY")));
            } catch (const fs::filesystem_error& error) {
              return Error{Code::kUnavailable, error.what()};
            }
            fmt::print("{}\n", done);
            return {};
          }};
}

}  // namespace

Command BackupCommand() {
  return FileCommand("backup", "Copy the state, whether or not the service is running.",
                     "Where to put the copy.", "The backup is complete.", Backup);
}

Command RestoreCommand() {
  return FileCommand("restore", "Make a data directory from a backup.", "The backup.",
                     "The backup is restored.", Restore);
}

}  // namespace groundswell::cli
