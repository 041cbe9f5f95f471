#pragma once
#include <memory>
#include <optional>
#include <string>

#include "core/result.h"
#include "core/time.h"

namespace groundswell::clients {

// A client that only listens. One thread calls it.
class WebSocket {
 public:
  // Takes ws:// or wss://, whose certificate must be trusted by the system and be for that host.
  // Fails with kInvalidConfig if the address is neither; with kConflict, and the server's words, if
  // it refuses for good; else with kUnavailable within 10 seconds a step.
  static Result<std::unique_ptr<WebSocket>> Connect(const std::string& address,
                                                    const std::string& bearer_token = "");
  virtual ~WebSocket() = default;

  // The next message, if one comes within `patience`. Fails once the connection is closed, or has
  // been silent to pings for 30 seconds. A message over the largest record comes cut, and still
  // too large.
  virtual Result<std::optional<std::string>> Read(Duration patience) = 0;
};

}  // namespace groundswell::clients
