#include "feed/outlet.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <vector>

#include "clients/http_client.h"
#include "clients/kafka_producer.h"
#include "text/one_line.h"

namespace groundswell::feed {
namespace {

class KafkaOutlet : public Outlet {
 public:
  explicit KafkaOutlet(std::unique_ptr<clients::KafkaProducer> producer)
      : producer_(std::move(producer)) {}

  Status Send(std::span<const std::string> records) override {
    Status queued;
    for (const std::string& record : records) {
      if (queued.ok()) queued = producer_->Send({}, record);
    }
    const Status flushed = producer_->Flush();  // In any case, so that the next call starts clean.
    return queued.ok() ? flushed : queued;
  }

 private:
  std::unique_ptr<clients::KafkaProducer> producer_;
};

class ServiceOutlet : public Outlet {
 public:
  explicit ServiceOutlet(const OutletOptions& options)
      : url_(clients::HttpClient::WithPath(options.target, "/v1/posts")) {
    if (!options.token.empty()) headers_.push_back("Authorization: Bearer " + options.token);
  }

  Status Send(std::span<const std::string> records) override {
    std::string body;
    for (const std::string& record : records) body.append(record).push_back('\n');
    const auto answer = client_.Post(url_, headers_, body);
    if (!answer.ok())
      return Error{Code::kUnavailable, "cannot reach the service: " + answer.error().message};
    const int status = answer.value().status;
    if (status / 100 == 2) return {};
    const bool passes = status >= 500 || status == 408 || status == 429;
    return Error{passes ? Code::kUnavailable : Code::kConflict,
                 fmt::format("the service answered {}: {}{}", status,
                             text::OneLine(answer.value().body, 300),
                             status == 401 || status == 403 ? "; give its --publish-token" : "")};
  }

 private:
  std::string url_;
  std::vector<std::string> headers_{"Content-Type: application/x-ndjson"};
  clients::HttpClient client_;
};

}  // namespace

Result<std::unique_ptr<Outlet>> Outlet::Open(const OutletOptions& options) {
  if (clients::HttpClient::IsUrl(options.target)) return std::make_unique<ServiceOutlet>(options);
  const std::vector<std::string> parts = absl::StrSplit(options.target, '/', absl::SkipEmpty());
  if (parts.size() != 3 || parts[0] != "kafka:") {
    return Error{
        Code::kInvalidConfig,
        "--to: expected kafka://HOST:PORT/TOPIC, or a service's http:// or https:// address"};
  }
  ASSIGN_OR_RETURN(auto producer,
                   clients::KafkaProducer::Create(
                       {parts[1], options.kafka.properties, options.kafka.token_file}, parts[2]));
  return std::make_unique<KafkaOutlet>(std::move(producer));
}

}  // namespace groundswell::feed
