#pragma once
#include <chrono>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/result.h"

namespace groundswell::clients {

struct HttpAnswer {
  int status = 0;
  std::chrono::seconds retry_after{0};  // At most an hour.
  std::string body;                     // Its first 4 MiB.
};

// The status and the start of the body: kConflict for a refusal that will not pass, else
// kUnavailable.
Error FailureOf(const HttpAnswer& answer);

// Calls over HTTP or verified HTTPS, and follows no redirect. One thread calls it.
class HttpClient {
 public:
  // Standard Webhooks gives a receiver 15 to 30 seconds.
  explicit HttpClient(std::chrono::seconds patience = std::chrono::seconds(30));

  static bool IsUrl(const std::string& url);
  // `url` with `path` at its end, unless it is there already.
  static std::string WithPath(std::string url, std::string_view path);

  // Fails if no answer comes within the patience or before `stop`. An error never holds the URL,
  // which may be a secret. Each header is "Name: value".
  Result<HttpAnswer> Post(const std::string& url, const std::vector<std::string>& headers,
                          std::string_view body, std::stop_token stop = {});
  Result<HttpAnswer> Get(const std::string& url, const std::vector<std::string>& headers = {});

 private:
  Result<HttpAnswer> Perform(const std::string& url, const std::vector<std::string>& headers,
                             std::stop_token stop);

  std::chrono::seconds patience_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace groundswell::clients
