#pragma once
#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace groundswell::testing_support {

// A file system for RocksDB that knows how much of each file has been synced.
class ForgetfulDisk : public rocksdb::FileSystemWrapper {
 public:
  ForgetfulDisk() : FileSystemWrapper(FileSystem::Default()) {}
  [[nodiscard]] const char* Name() const override { return "ForgetfulDisk"; }

  rocksdb::IOStatus NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                                    std::unique_ptr<rocksdb::FSWritableFile>* file,
                                    rocksdb::IODebugContext* debug) override {
    const std::scoped_lock lock(mutex_);
    rocksdb::IOStatus status = target()->NewWritableFile(name, options, file, debug);
    if (status.ok())
      *file = std::make_unique<File>(std::move(*file), mutex_,
                                     synced_[name] = std::make_shared<std::uint64_t>(0));
    return status;
  }
  rocksdb::IOStatus DeleteFile(const std::string& name, const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override {
    const std::scoped_lock lock(mutex_);
    return target()->DeleteFile(name, options, debug);
  }

  // Copies a directory as a power cut would leave it. `torn` unsynced bytes of each file survive.
  void CopySynced(const std::filesystem::path& from, const std::filesystem::path& to,
                  std::uint64_t torn) {
    const std::scoped_lock lock(mutex_);
    std::filesystem::create_directories(to);
    for (const auto& entry : std::filesystem::directory_iterator(from)) {
      const std::filesystem::path copy = to / entry.path().filename();
      std::filesystem::copy_file(entry, copy);
      const auto synced = synced_.find(entry.path());
      if (synced != synced_.end())
        std::filesystem::resize_file(
            copy, std::min(*synced->second + torn, std::filesystem::file_size(copy)));
    }
  }

 private:
  // A sync is only noted, since the real disk need not keep anything.
  class File : public rocksdb::FSWritableFileOwnerWrapper {
   public:
    File(std::unique_ptr<FSWritableFile> file, std::mutex& mutex,
         std::shared_ptr<std::uint64_t> synced)
        : FSWritableFileOwnerWrapper(std::move(file)), mutex_(mutex), synced_(std::move(synced)) {}

    rocksdb::IOStatus Sync(const rocksdb::IOOptions& options,
                           rocksdb::IODebugContext* debug) override {
      const std::scoped_lock lock(mutex_);
      *synced_ = GetFileSize(options, debug);
      return rocksdb::IOStatus::OK();
    }
    rocksdb::IOStatus Fsync(const rocksdb::IOOptions& options,
                            rocksdb::IODebugContext* debug) override {
      return Sync(options, debug);
    }

   private:
    std::mutex& mutex_;
    std::shared_ptr<std::uint64_t> synced_;
  };

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<std::uint64_t>> synced_;
};

}  // namespace groundswell::testing_support
