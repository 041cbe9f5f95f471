#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

#include "core/result.h"

struct archive;

namespace groundswell::feed {

// Reads a file's bytes, whatever it is compressed with.
class ByteReader {
 public:
  static Result<ByteReader> Open(const std::filesystem::path& path);

  // The next bytes, valid until the next call, or none at the end.
  Result<std::string_view> Read();
  // How much of the file itself has been read.
  [[nodiscard]] std::uint64_t consumed() const;

 private:
  ByteReader();
  [[nodiscard]] Error Failure() const;

  std::unique_ptr<archive, int (*)(archive*)> archive_;
  bool empty_ = false;
};

}  // namespace groundswell::feed
