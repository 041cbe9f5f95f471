#include "feed/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <utility>

namespace groundswell::feed {

bool ArchiveReader::HoldsFiles(std::string_view start) {
  constexpr std::size_t kTarMagicAt = 257;
  const bool is_tar = start.size() > kTarMagicAt && start[kTarMagicAt - 1] == '\0' &&
                      start.substr(kTarMagicAt).starts_with("ustar");
  return is_tar || start.starts_with("PK\x03\x04");
}

ArchiveReader::ArchiveReader(ByteSource packed, Kind kind)
    : packed_(std::move(packed)), archive_(archive_read_new(), archive_read_free) {
  if (kind == Kind::kFiles) {
    archive_read_support_format_tar(archive_.get());
    archive_read_support_format_zip_streamable(archive_.get());
    return;
  }
  archive_read_support_filter_bzip2(archive_.get());
  archive_read_support_filter_lz4(archive_.get());
  archive_read_support_filter_xz(archive_.get());
  archive_read_support_format_raw(archive_.get());
  archive_read_support_format_empty(archive_.get());
}

Result<std::optional<std::string>> ArchiveReader::NextFile() {
  const auto fetch = [](archive* /*handle*/, void* self, const void** bytes) -> la_ssize_t {
    auto& reader = *static_cast<ArchiveReader*>(self);
    const auto block = reader.packed_();
    if (!block.ok()) {
      reader.packed_failure_ = block.error();
      return -1;
    }
    *bytes = block.value().data();
    return std::ssize(block.value());
  };
  if (!std::exchange(opened_, true) &&
      archive_read_open(archive_.get(), this, nullptr, fetch, nullptr) != ARCHIVE_OK) {
    return Failure();
  }
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) return Failure();
    const char* const path = archive_entry_pathname(entry);
    if (archive_entry_filetype(entry) == AE_IFREG) return std::string(path == nullptr ? "" : path);
  }
}

Result<std::string_view> ArchiveReader::Read() {
  const la_ssize_t size = archive_read_data(archive_.get(), block_.data(), block_.size());
  if (size < 0) return Failure();
  return std::string_view(block_).substr(0, size);
}

Error ArchiveReader::Failure() const {
  return packed_failure_.value_or(Damaged(archive_error_string(archive_.get())));
}

}  // namespace groundswell::feed
