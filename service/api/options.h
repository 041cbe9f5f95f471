#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace groundswell::api {

// Who may call. With no token at all, anyone on this machine may do anything.
struct AccessOptions {
  std::string read_token;
  std::string publish_token;
  std::string admin_token;  // It may also read and publish.
  std::vector<std::string> cors_origins;

  [[nodiscard]] bool HasTokens() const {
    return !read_token.empty() || !publish_token.empty() || !admin_token.empty();
  }
};

struct ServerOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;    // 0 takes any that is free.
  std::string tls_certificate;  // Paths of PEM files. With neither, plain HTTP.
  std::string tls_key;
  std::size_t most_body_bytes = 128 << 20;  // Being received, in all connections.
};

}  // namespace groundswell::api
