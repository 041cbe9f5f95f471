#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <vector>
#include "core/result.h"
#include "core/time.h"
#include "feed/archive_reader.h"

namespace groundswell::feed {

// Reads the bytes of a file or a pipe, whatever it is compressed with, or of each file in an
// archive.
class ByteReader {
 public:
  // "-" is standard input.
  static Result<std::unique_ptr<ByteReader>> Open(const std::filesystem::path& path,
                                                  std::size_t memory_budget);
  ByteReader(int descriptor, std::size_t memory_budget)
      : descriptor_(descriptor), memory_budget_(memory_budget) {}
  ByteReader(const ByteReader&) = delete;
  ByteReader& operator=(const ByteReader&) = delete;
  ~ByteReader();

  // The next bytes, valid until the next call, or none at the end. A pipe gives what it has.
  // After the end or an error it must not be called again, unless NextFile finds another.
  Result<std::string_view> Read();
  // Moves on in an archive. False at its end, and if it is none.
  Result<bool> NextFile();
  // The name of the file in an archive that is being read. Empty if there is none.
  [[nodiscard]] const std::string& member() const { return member_; }
  // False if a pipe has nothing to read within `patience`.
  [[nodiscard]] bool Wait(Duration patience) const;
  // How much of the file itself has been read.
  [[nodiscard]] std::uint64_t consumed() const { return consumed_; }

 private:
  Result<std::string_view> ReadDescriptor();
  // Takes off its layers, up to a plain stream or the first file of an archive.
  Status Unwrap(ByteSource bytes);

  int descriptor_;
  std::size_t memory_budget_;
  std::string block_ = std::string(256 << 10, '\0');
  std::uint64_t consumed_ = 0;
  bool is_packed_ = false;
  std::vector<std::unique_ptr<ArchiveReader>> archives_;  // The outermost first.
  std::string member_;
  ByteSource source_;  // Null until the first Read.
};

}  // namespace groundswell::feed
