#pragma once
#include <memory>
#include <string>

#include "api/http.h"
#include "api/options.h"
#include "core/result.h"

namespace groundswell::api {

// Speaks HTTP/1.1, with or without TLS, on threads of its own, and knows no route. A slow or stuck
// client holds up nothing but itself.
class Server {
 public:
  static constexpr std::size_t kMostConnections = 512;
  static constexpr std::size_t kMostStreams =
      512;  // Beside those, so that readers crowd nothing out.
  static constexpr std::size_t kLargestHeader = 16 << 10;

  // Takes the port. Connections wait until Start.
  static Result<std::unique_ptr<Server>> Listen(const ServerOptions& options);
  virtual ~Server() = default;  // Waits for the answers that are being worked out.

  virtual void Start(Handler handler) = 0;
  // "http://127.0.0.1:8080"
  [[nodiscard]] virtual std::string url() const = 0;
};

// Fails as Listen would on the certificate and the key.
Status CheckTls(const ServerOptions& options);

// Whether only this machine can reach an address or a name.
bool IsLoopback(std::string_view host);

}  // namespace groundswell::api
