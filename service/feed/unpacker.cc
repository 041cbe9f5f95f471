// libarchive would take all of these, but it drops the end of a gzip that is cut short, and refuses
// the 2 GiB windows of zstd in which Reddit's dumps come.

#include "feed/unpacker.h"

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include "feed/archive_reader.h"

namespace groundswell::feed {
namespace {

constexpr std::size_t kBlockBytes = 256 << 10;

struct Step {
  std::size_t written = 0;
  bool at_boundary = false;  // The stream may end here.
  const char* failure = nullptr;
};

class Gzip {
 public:
  Gzip() { CHECK(inflateInit2(&stream_, MAX_WBITS + 16) == Z_OK); }
  Gzip(const Gzip&) = delete;
  Gzip& operator=(const Gzip&) = delete;
  ~Gzip() { inflateEnd(&stream_); }

  static std::size_t window_bytes() { return 0; }
  Step Run(std::string_view& in, std::span<char> out) {
    stream_.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream_.avail_in = in.size();
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = out.size();
    const int status = inflate(&stream_, Z_NO_FLUSH);
    in.remove_prefix(in.size() - stream_.avail_in);
    const bool failed = status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR;
    const Step step{out.size() - stream_.avail_out, status == Z_STREAM_END,
                    failed ? zError(status) : nullptr};
    if (step.at_boundary) inflateReset(&stream_);
    return step;
  }

 private:
  z_stream stream_{};
};

class Zstd {
 public:
  Zstd() { ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, 31); }

  [[nodiscard]] std::size_t window_bytes() const { return ZSTD_sizeof_DCtx(context_.get()); }
  Step Run(std::string_view& in, std::span<char> out) {
    const std::string_view piece = in.substr(0, wanted_);
    ZSTD_inBuffer input{piece.data(), piece.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input);
    in.remove_prefix(input.pos);
    if (ZSTD_isError(status) != 0) return {.failure = ZSTD_getErrorName(status)};
    wanted_ = std::max<std::size_t>(status, 1);
    return {output.pos, status == 0};
  }

 private:
  std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(),
                                                                   ZSTD_freeDCtx};
  std::size_t wanted_ = 1;  // One block at a time, as a failure loses the output of its call.
};

template <typename Codec>
class Streamed {
 public:
  Streamed(ByteSource packed, std::size_t memory_budget)
      : packed_(std::move(packed)), memory_budget_(memory_budget) {}

  Result<std::string_view> Read() {
    while (last_.failure == nullptr) {
      const bool drained = last_.written < block_.size() || last_.at_boundary;
      if (unread_.empty() && drained) {
        ASSIGN_OR_RETURN(unread_, packed_());
        if (unread_.empty() && last_.at_boundary) return std::string_view();
        if (unread_.empty()) return Damaged("it has no end");
      }
      last_ = codec_.Run(unread_, block_);
      // A window takes memory only as it fills, so a short file may name a long one.
      written_ += last_.written;
      if (std::min(written_, codec_.window_bytes()) > memory_budget_ / 2) {
        return Error{Code::kInvalidConfig,
                     fmt::format("its zstd window needs a memory_budget of {}MiB; give that, or "
                                 "unpack it first with zstd -d --long=31",
                                 (codec_.window_bytes() >> 19U) + 1)};
      }
      if (last_.written > 0) return std::string_view(block_).substr(0, last_.written);
    }
    return Damaged(last_.failure);
  }

 private:
  ByteSource packed_;
  std::size_t memory_budget_;
  std::size_t written_ = 0;
  Codec codec_;
  std::string_view unread_;
  Step last_;
  std::string block_ = std::string(kBlockBytes, '\0');
};

template <typename Reader, typename... More>
ByteSource Through(ByteSource packed, More... more) {
  return [reader = std::make_shared<Reader>(std::move(packed), more...)] { return reader->Read(); };
}

}  // namespace

ByteSource Unpack(std::string_view start, ByteSource packed, std::size_t memory_budget) {
  const auto starts = [start](std::string_view magic) { return start.starts_with(magic); };
  if (starts("\x1f\x8b")) return Through<Streamed<Gzip>>(std::move(packed), memory_budget);
  if (starts("\x28\xb5\x2f\xfd") || starts("\x50\x2a\x4d\x18"))
    return Through<Streamed<Zstd>>(std::move(packed), memory_budget);
  if (starts("BZh") || starts("\xfd\x37zXZ") || starts("\x04\x22\x4d\x18")) {
    return [reader = std::make_shared<ArchiveReader>(std::move(packed),
                                                     ArchiveReader::Kind::kCompressed),
            opened = false]() mutable -> Result<std::string_view> {
      if (!std::exchange(opened, true)) {
        ASSIGN_OR_RETURN(const auto name, reader->NextFile());
        if (!name) return std::string_view();
      }
      return reader->Read();
    };
  }
  return nullptr;
}

}  // namespace groundswell::feed
