#include "api/access.h"

#include <absl/strings/match.h>
#include <fmt/core.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>

#include "api/server.h"

namespace groundswell::api {
namespace {

std::array<unsigned char, SHA256_DIGEST_LENGTH> Digest(std::string_view text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  return digest;
}

// Digests are compared, so that the time taken tells nothing of the token or its length.
bool IsToken(std::string_view given, std::string_view token) {
  return !token.empty() &&
         CRYPTO_memcmp(Digest(given).data(), Digest(token).data(), SHA256_DIGEST_LENGTH) == 0;
}

std::string_view WithoutPort(std::string_view host) {
  return host.starts_with('[') ? host.substr(1, host.find(']') - 1)
                               : host.substr(0, host.find(':'));
}

bool IsListed(std::string_view origin, const AccessOptions& access) {
  return std::ranges::count(access.cors_origins, origin) > 0;
}

}  // namespace

Status CheckExposure(const ServerOptions& server, const AccessOptions& access) {
  if (IsLoopback(server.host) || access.HasTokens()) return {};
  return Error{
      Code::kInvalidConfig,
      fmt::format("listen: other machines can reach {}, so it needs a token. Make one with "
                  "`export GROUNDSWELL_ADMIN_TOKEN=$(openssl rand -hex 24)`; callers send it as "
                  "`Authorization: Bearer TOKEN`",
                  server.host)};
}

// With tokens, a page has none to send, and a proxy may stand in front under any name.
std::optional<Response> RefuseOrigin(const Request& request, const AccessOptions& access) {
  if (access.HasTokens()) return std::nullopt;
  // A page can point its own name at 127.0.0.1, and is then of the same origin as we are.
  const std::string_view host = request.Header("host");
  if (!host.empty() && !IsLoopback(WithoutPort(host))) {
    return Problem(403, "with no token set, the Host must be localhost or a loopback address");
  }
  const std::string_view origin = request.Header("origin");
  if (origin.empty() || IsListed(origin, access) || origin == fmt::format("http://{}", host) ||
      origin == fmt::format("https://{}", host)) {
    return std::nullopt;
  }
  return Problem(403, "pages of this origin may not call the API; list it under cors_origins");
}

std::optional<Response> RefuseToken(const Request& request, Right needed,
                                    const AccessOptions& access) {
  if (needed == Right::kNone || !access.HasTokens()) return std::nullopt;
  constexpr absl::string_view kScheme = "Bearer ";
  const std::string_view header = request.Header("authorization");
  const bool is_bearer = absl::StartsWithIgnoreCase({header.data(), header.size()}, kScheme);
  const std::string_view given = is_bearer ? header.substr(kScheme.size()) : "";
  const bool admin = IsToken(given, access.admin_token);
  const bool reader = IsToken(given, access.read_token);
  const bool publisher = IsToken(given, access.publish_token);
  if (admin || (reader && needed == Right::kRead) || (publisher && needed == Right::kPublish)) {
    return std::nullopt;
  }
  if (reader || publisher) return Problem(403, "this token does not give the right to do that");
  Response refusal = Problem(401, "send a valid token as Authorization: Bearer TOKEN");
  refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
  return refusal;
}

void AllowOrigin(const Request& request, const AccessOptions& access, Response& response) {
  if (access.cors_origins.empty()) return;
  response.headers.emplace_back("Vary", "Origin");
  if (!IsListed(request.Header("origin"), access)) return;
  response.headers.emplace_back("Access-Control-Allow-Origin", request.Header("origin"));
  response.headers.emplace_back("Access-Control-Expose-Headers", "ETag, Location, Retry-After");
  if (request.method != "OPTIONS") return;
  response.headers.emplace_back("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE");
  response.headers.emplace_back("Access-Control-Allow-Headers",
                                "Authorization, Content-Type, If-None-Match, Last-Event-ID");
}

}  // namespace groundswell::api
