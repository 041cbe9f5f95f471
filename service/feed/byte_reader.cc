#include "feed/byte_reader.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <absl/strings/ascii.h>
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>
#include "feed/unpacker.h"
#include "text/one_line.h"

namespace groundswell::feed {
namespace {

constexpr std::size_t kMostLayers = 3;  // Of compression in a row, and of archives.

Status RefuseByName(std::string_view start) {
  if (start.starts_with("PK\x03\x04") && start.find("xl/workbook.xml") != std::string_view::npos)
    return Error{Code::kInvalidInput, "it is a workbook; save it as CSV"};
  if (start.starts_with("PAR1") && start.find('\0') != std::string_view::npos)
    return Error{Code::kInvalidInput, "it is Parquet; export it as CSV or JSON Lines"};
  if (start.starts_with("Obj\x01"))
    return Error{Code::kInvalidInput, "it is an Avro container; export it as JSON Lines"};
  return {};
}

// Archives also hold notes, pictures and what the system that made them adds.
bool MayHoldPosts(const std::string& name) {
  constexpr std::string_view kOthers[] = {".md",   ".pdf", ".html", ".css",  ".jpg",   ".jpeg",
                                          ".png",  ".gif", ".svg",  ".webp", ".tgs",   ".mp4",
                                          ".webm", ".mp3", ".ogg",  ".md5",  ".sha256"};
  const std::filesystem::path path = absl::AsciiStrToLower(name);
  const std::string file = path.filename();
  return !file.starts_with('.') && !file.starts_with("readme") && !file.starts_with("license") &&
         !file.ends_with("sums") && std::ranges::count(kOthers, path.extension().string()) == 0;
}

Result<std::string_view> Nothing() { return std::string_view(); }

}  // namespace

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
  if (!source_) RETURN_IF_ERROR(Unwrap([this] { return ReadDescriptor(); }));
  return source_();
}

Status ByteReader::Unwrap(ByteSource bytes) {
  source_ = Nothing;
  for (std::size_t layers = 0; layers <= kMostLayers; ++layers) {
    ASSIGN_OR_RETURN(const std::string_view start, bytes());
    if (start.empty()) return {};
    RETURN_IF_ERROR(RefuseByName(start));
    bytes = [unread = start, rest = std::move(bytes)]() mutable {
      return unread.empty() ? rest() : std::exchange(unread, {});
    };
    if (ArchiveReader::HoldsFiles(start)) {
      if (archives_.size() == kMostLayers) break;
      is_packed_ = true;
      archives_.push_back(
          std::make_unique<ArchiveReader>(std::move(bytes), ArchiveReader::Kind::kFiles));
      RETURN_IF_ERROR(NextFile());
      return {};
    }
    ByteSource unpacked = Unpack(start, bytes, memory_budget_);
    if (!unpacked) {
      source_ = std::move(bytes);
      return {};
    }
    is_packed_ = true;
    bytes = std::move(unpacked);
  }
  return Error{Code::kInvalidInput, "it is packed too many times over; unpack it"};
}

Result<bool> ByteReader::NextFile() {
  source_ = Nothing;
  while (!archives_.empty()) {
    ArchiveReader* const archive = archives_.back().get();
    const auto name = archive->NextFile();
    if (!name.ok()) archives_.clear();
    RETURN_IF_ERROR(name);
    if (!name.value()) {
      archives_.pop_back();
    } else if (MayHoldPosts(*name.value())) {
      member_ = text::OneLine(*name.value(), 200);
      // What is wrong with this file alone is for Read to tell.
      if (const Status opened = Unwrap([archive] { return archive->Read(); }); !opened.ok())
        source_ = [failure = opened.error()] { return failure; };
      return true;
    }
  }
  return false;
}

bool ByteReader::Wait(Duration patience) const {
  pollfd wanted{.fd = descriptor_, .events = POLLIN};
  return is_packed_ || poll(&wanted, 1, static_cast<int>(patience.count())) > 0;
}

Result<std::string_view> ByteReader::ReadDescriptor() {
  const ssize_t size = read(descriptor_, block_.data(), block_.size());
  if (size < 0) return Error{Code::kInvalidInput, std::strerror(errno)};
  consumed_ += size;
  return std::string_view(block_).substr(0, size);
}

}  // namespace groundswell::feed
