#include "clients/http_client.h"

#include <curl/curl.h>

#include <algorithm>

#include <fmt/core.h>
#include "clients/proxy.h"
#include "text/one_line.h"

namespace groundswell::clients {
namespace {

constexpr std::size_t kMostBodyKept = 4 << 20;
constexpr curl_off_t kLongestRetryAfter = 3600;

std::size_t KeepBody(char* bytes, std::size_t /*one*/, std::size_t size, void* target) {
  auto& body = *static_cast<std::string*>(target);
  if (body.size() < kMostBodyKept) body.append(bytes, size);
  return size;
}

int AbortIfStopped(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

}  // namespace

Error FailureOf(const HttpAnswer& answer) {
  constexpr std::size_t kShown = 300;
  const int status = answer.status;
  const bool is_final =
      status >= 400 && status < 500 && status != 408 && status != 425 && status != 429;
  return {is_final ? Code::kConflict : Code::kUnavailable,
          fmt::format("it answers {} ({})", status, text::OneLine(answer.body, kShown))};
}

HttpClient::HttpClient(std::chrono::seconds patience)
    : patience_(patience), curl_(curl_easy_init(), curl_easy_cleanup) {
  CHECK(curl_ != nullptr);
}

bool HttpClient::IsUrl(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  return (url.starts_with("http://") || url.starts_with("https://")) &&
         curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK;
}

std::string HttpClient::WithPath(std::string url, std::string_view path) {
  url.erase(url.find_last_not_of('/') + 1);
  if (!url.ends_with(path)) url += path;
  return url;
}

Result<HttpAnswer> HttpClient::Post(const std::string& url, const std::vector<std::string>& headers,
                                    std::string_view body, std::stop_token stop) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the next option gives the size.
  curl_easy_setopt(curl_.get(), CURLOPT_POSTFIELDS, body.data());
  curl_easy_setopt(curl_.get(), CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
  return Perform(url, headers, std::move(stop));
}

Result<HttpAnswer> HttpClient::Get(const std::string& url,
                                   const std::vector<std::string>& headers) {
  curl_easy_setopt(curl_.get(), CURLOPT_HTTPGET, 1L);
  return Perform(url, headers, {});
}

Result<HttpAnswer> HttpClient::Perform(const std::string& url,
                                       const std::vector<std::string>& headers,
                                       std::stop_token stop) {
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> list(curl_slist_append(nullptr, "Expect:"),
                                                          curl_slist_free_all);
  for (const std::string& header : headers) curl_slist_append(list.get(), header.c_str());
  HttpAnswer answer;
  CURL* const curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_PROXY, IsLoopbackUrl(url) ? "" : nullptr);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "groundswell");
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list.get());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(patience_.count()));
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 10L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, KeepBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer.body);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, AbortIfStopped);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop);
  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
    return Error{Code::kUnavailable, curl_easy_strerror(code)};
  }
  long status = 0;
  curl_off_t retry_after = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
  answer.status = static_cast<int>(status);
  answer.retry_after =
      std::chrono::seconds(std::clamp<curl_off_t>(retry_after, 0, kLongestRetryAfter));
  return answer;
}

}  // namespace groundswell::clients
