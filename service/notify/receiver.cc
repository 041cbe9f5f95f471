#include "notify/receiver.h"

#include <fmt/core.h>

#include <algorithm>

namespace groundswell::notify {
namespace {

Result<std::unique_ptr<Receiver>> MakeByKind(const ReceiverOptions& options, const Sender& sender) {
  if (options.kind == ReceiverKind::kKafka) return MakeKafka(options, sender);
  if (options.urls.empty() || !std::ranges::all_of(options.urls, clients::HttpClient::IsUrl)) {
    return Error{Code::kInvalidConfig, "url must start with http:// or https://"};
  }
  if (options.kind == ReceiverKind::kAlertmanager) return MakeAlertmanager(options, sender);
  if (options.urls.size() > 1) return Error{Code::kInvalidConfig, "url takes one address"};
  return options.kind == ReceiverKind::kSlack ? MakeSlack(options, sender)
                                              : MakeWebhook(options, sender);
}

}  // namespace

Result<std::unique_ptr<Receiver>> MakeReceiver(const ReceiverOptions& options,
                                               const Sender& sender) {
  auto receiver = MakeByKind(options, sender);
  if (receiver.ok()) return receiver;
  return Error{Code::kInvalidConfig,
               fmt::format("receiver {}: {}", options.name, receiver.error().message)};
}

std::optional<Failure> FailureOf(const Result<clients::HttpAnswer>& answer) {
  constexpr int kGone = 410;
  if (!answer.ok()) return Failure{answer.error().message};
  const int status = answer.value().status;
  if (status / 100 == 2) return std::nullopt;
  return Failure{fmt::format("it answered {}", status), answer.value().retry_after,
                 status == kGone};
}

}  // namespace groundswell::notify
