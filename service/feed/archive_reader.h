#pragma once
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "feed/byte_source.h"

struct archive;

namespace groundswell::feed {

// Reads a stream through libarchive.
class ArchiveReader {
 public:
  enum class Kind : std::uint8_t {
    kCompressed,  // By bzip2, xz or lz4. It holds one file.
    kFiles,       // A tar or a zip.
  };

  // Whether these are the first bytes of a tar or a zip.
  static bool HoldsFiles(std::string_view start);

  ArchiveReader(ByteSource packed, Kind kind);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;

  // Moves to its next regular file, and gives the name. Nothing at the end.
  Result<std::optional<std::string>> NextFile();
  // Of that file, as a ByteSource.
  Result<std::string_view> Read();

 private:
  [[nodiscard]] Error Failure() const;

  ByteSource packed_;
  std::optional<Error> packed_failure_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  bool opened_ = false;
  // No larger than the library's own, so that a failure loses no more than it must.
  std::string block_ = std::string(64 << 10, '\0');
};

}  // namespace groundswell::feed
