#include "api/representation.h"

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "core/check.h"
#include "core/hash.h"

namespace groundswell::api {
namespace {

constexpr std::size_t kSmallestCompressed = 1400;  // Anything less fits one packet.

std::string Gzip(std::string_view bytes) {
  constexpr int kGzipWindow = 15 + 16;
  z_stream stream{};
  CHECK(deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, 8, Z_DEFAULT_STRATEGY) ==
        Z_OK);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  CHECK(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace

bool AcceptsGzip(const Request& request) {
  std::string_view accepted = request.Header("accept-encoding");
  const std::size_t at = accepted.find("gzip");
  if (at == std::string_view::npos) return false;
  accepted = accepted.substr(at, accepted.find(',', at) - at);
  const bool refused = accepted.find('=') != std::string_view::npos &&
                       accepted.find_first_of("123456789") == std::string_view::npos;
  return !refused;
}

void Represent(const Request& request, Response& response) {
  if (request.method != "GET" || response.status != 200 || response.stream) return;
  response.headers.emplace_back("ETag", fmt::format("W/\"{:016x}\"", Hash(response.body)));
  response.headers.emplace_back("Cache-Control", "private, no-cache");
  response.headers.emplace_back("Vary", "Accept-Encoding");
  if (response.body.size() < kSmallestCompressed || !AcceptsGzip(request)) return;
  response.body = Gzip(response.body);
  response.headers.emplace_back("Content-Encoding", "gzip");
}

void OmitIfKnown(const Request& request, Response& response) {
  const auto tag = std::ranges::find(
      response.headers, "ETag", [](const auto& header) { return std::string_view(header.first); });
  if (tag == response.headers.end()) return;
  if (request.Header("if-none-match").find(std::string_view(tag->second).substr(2)) ==
      std::string_view::npos)
    return;
  response.status = 304;
  response.body.clear();
}

}  // namespace groundswell::api
