#include "feed/byte_reader.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace groundswell::feed {

Result<std::unique_ptr<ByteReader>> ByteReader::Open(const std::filesystem::path& path,
                                                     std::size_t memory_budget) {
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    return Error{Code::kInvalidInput, "it is a directory"};
  }
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return Error{Code::kInvalidInput, std::strerror(errno)};
  return std::make_unique<ByteReader>(descriptor, memory_budget);
}

ByteReader::~ByteReader() { close(descriptor_); }

Result<std::string_view> ByteReader::Read() {
  if (consumed_ == 0) {
    ASSIGN_OR_RETURN(unread_, ReadPacked());
    if (unread_.empty()) return unread_;
    // A workbook is a zip file too.
    if (unread_.starts_with("PK\x03\x04") &&
        unread_.find("xl/workbook.xml") != std::string_view::npos) {
      return Error{Code::kInvalidInput, "it is a workbook; save it as CSV"};
    }
    unpacked_ = Unpack(unread_, [this] { return ReadPacked(); }, memory_budget_);
  }
  return unpacked_ ? unpacked_() : ReadPacked();
}

bool ByteReader::Wait(Duration patience) const {
  pollfd wanted{.fd = descriptor_, .events = POLLIN};
  return unpacked_ || poll(&wanted, 1, static_cast<int>(patience.count())) > 0;
}

Result<std::string_view> ByteReader::ReadPacked() {
  if (!unread_.empty()) return std::exchange(unread_, {});
  const ssize_t size = read(descriptor_, block_.data(), block_.size());
  if (size < 0) return Error{Code::kInvalidInput, std::strerror(errno)};
  consumed_ += size;
  return std::string_view(block_).substr(0, size);
}

}  // namespace groundswell::feed
