#include "clients/proxy.h"

#include <absl/strings/ascii.h>
#include <arpa/inet.h>
#include <curl/curl.h>
#include <fcntl.h>

#include <cstdlib>
#include <memory>

namespace groundswell::clients {
namespace {

// As curl has it, which passes over HTTP_PROXY since a CGI request can set that.
std::string ProxyFor(bool secure) {
  for (const char* name : {secure ? "https_proxy" : "http_proxy", secure ? "HTTPS_PROXY" : "",
                           "all_proxy", "ALL_PROXY"}) {
    if (const char* const value = std::getenv(name); value != nullptr && *value != '\0')
      return value;
  }
  return "";
}

}  // namespace

bool IsLoopbackUrl(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  char* part = nullptr;
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
      curl_url_get(parsed.get(), CURLUPART_HOST, &part, 0) != CURLUE_OK) {
    return false;
  }
  const std::string host = absl::AsciiStrToLower(part);
  curl_free(part);
  in_addr address{};
  return host == "localhost" || host.ends_with(".localhost") || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 &&
          ntohl(address.s_addr) >> 24U == IN_LOOPBACKNET);
}

Result<int> ConnectTcp(const std::string& authority, bool secure) {
  const std::string url = "http://" + authority;  // So that curl leaves TLS to the caller.
  const std::string proxy = IsLoopbackUrl(url) ? "" : ProxyFor(secure);
  if (proxy.starts_with("https://"))
    return Error{Code::kUnavailable, "a WebSocket needs an http:// or a SOCKS proxy"};
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROXY, proxy.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_HTTPPROXYTUNNEL, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECT_ONLY, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, 10L);
  curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
  if (const CURLcode code = curl_easy_perform(curl.get()); code != CURLE_OK)
    return Error{Code::kUnavailable, std::string("cannot connect: ") + curl_easy_strerror(code)};
  curl_socket_t socket = CURL_SOCKET_BAD;
  curl_easy_getinfo(curl.get(), CURLINFO_ACTIVESOCKET, &socket);
  const int own = fcntl(socket, F_DUPFD_CLOEXEC, 0);
  if (own < 0) return Error{Code::kUnavailable, "cannot connect: no file descriptor is left"};
  return own;
}

}  // namespace groundswell::clients
