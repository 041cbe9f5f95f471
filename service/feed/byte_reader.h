#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/result.h"
#include "core/time.h"
#include "feed/unpacker.h"

namespace groundswell::feed {

// Reads the bytes of a file or a pipe, whatever it is compressed with.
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
  // After the end or an error it must not be called again.
  Result<std::string_view> Read();
  // False if a pipe has nothing to read within `patience`.
  [[nodiscard]] bool Wait(Duration patience) const;
  // How much of the file itself has been read.
  [[nodiscard]] std::uint64_t consumed() const { return consumed_; }

 private:
  Result<std::string_view> ReadPacked();

  int descriptor_;
  std::size_t memory_budget_;
  std::string block_ = std::string(256 << 10, '\0');
  std::string_view unread_;
  std::uint64_t consumed_ = 0;
  ByteSource unpacked_;
};

}  // namespace groundswell::feed
