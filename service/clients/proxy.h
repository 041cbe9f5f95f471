#pragma once
#include <string>

#include "core/result.h"

// Outgoing connections follow http_proxy, https_proxy, all_proxy and no_proxy, but never for this
// machine's own addresses.
namespace groundswell::clients {

// Whether a URL names a loopback address or localhost.
bool IsLoopbackUrl(const std::string& url);

// Connects to `authority`, "host:port", through the proxy for https if `secure` and else for http.
// The caller owns the descriptor. Fails with kUnavailable within 10 seconds.
Result<int> ConnectTcp(const std::string& authority, bool secure);

}  // namespace groundswell::clients
