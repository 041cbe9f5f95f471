#include "feed/byte_reader.h"

#include <archive.h>

namespace groundswell::feed {

ByteReader::ByteReader() : archive_(archive_read_new(), archive_read_free) {}

Result<ByteReader> ByteReader::Open(const std::filesystem::path& path) {
  constexpr std::size_t kBlockBytes = 256 << 10;
  ByteReader reader;
  archive* const handle = reader.archive_.get();
  archive_read_support_filter_all(handle);
  archive_read_support_format_raw(handle);
  archive_read_support_format_empty(handle);
  if (archive_read_open_filename(handle, path.c_str(), kBlockBytes) != ARCHIVE_OK) {
    return reader.Failure();
  }
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle, &entry);
  if (status < ARCHIVE_WARN) return reader.Failure();
  reader.empty_ = status == ARCHIVE_EOF;
  return reader;
}

Result<std::string_view> ByteReader::Read() {
  const void* bytes = nullptr;
  std::size_t size = 0;
  la_int64_t offset = 0;
  if (!empty_ && archive_read_data_block(archive_.get(), &bytes, &size, &offset) < ARCHIVE_WARN) {
    return Failure();
  }
  return std::string_view(static_cast<const char*>(bytes), size);
}

std::uint64_t ByteReader::consumed() const { return archive_filter_bytes(archive_.get(), -1); }

Error ByteReader::Failure() const {
  const char* const reason = archive_error_string(archive_.get());
  return {Code::kInvalidInput, reason == nullptr ? "it cannot be read" : reason};
}

}  // namespace groundswell::feed
