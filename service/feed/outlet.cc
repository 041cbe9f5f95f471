#include "feed/outlet.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "feed/http_client.h"
#include "feed/kafka_producer.h"
#include "text/one_line.h"

namespace groundswell::feed {
namespace {

class KafkaOutlet : public Outlet {
 public:
  KafkaOutlet(KafkaConnection connection, std::string kafka_topic)
      : connection_(std::move(connection)), kafka_topic_(std::move(kafka_topic)) {}

  Status Connect() {
    ASSIGN_OR_RETURN(producer_, KafkaProducer::Create(connection_, kafka_topic_));
    return {};
  }

  Status Send(std::span<const std::string> records) override {
    if (!producer_) RETURN_IF_ERROR(Connect());
    Status status = Write(records);
    if (!status.ok()) producer_.reset();  // Some failures leave an idempotent producer unusable.
    return status;
  }

 private:
  Status Write(std::span<const std::string> records) {
    for (const std::string& record : records) RETURN_IF_ERROR(producer_->Send({}, record));
    return producer_->Flush();
  }

  KafkaConnection connection_;
  std::string kafka_topic_;
  std::unique_ptr<KafkaProducer> producer_;
};

class ServiceOutlet : public Outlet {
 public:
  explicit ServiceOutlet(const OutletOptions& options)
      : url_(options.target.substr(0, options.target.find_last_not_of('/') + 1)) {
    if (!url_.ends_with("/v1/posts")) url_ += "/v1/posts";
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
  HttpClient client_;
};

}  // namespace

Result<std::unique_ptr<Outlet>> Outlet::Open(const OutletOptions& options) {
  if (HttpClient::IsUrl(options.target)) return std::make_unique<ServiceOutlet>(options);
  const std::vector<std::string> parts = absl::StrSplit(options.target, '/', absl::SkipEmpty());
  if (parts.size() != 3 || parts[0] != "kafka:") {
    return Error{
        Code::kInvalidConfig,
        "--to: expected kafka://HOST:PORT/TOPIC, or a service's http:// or https:// address"};
  }
  auto outlet =
      std::make_unique<KafkaOutlet>(KafkaConnection{parts[1], options.kafka_properties}, parts[2]);
  RETURN_IF_ERROR(outlet->Connect());
  return outlet;
}

}  // namespace groundswell::feed
