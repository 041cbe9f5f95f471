#include "notify/receiver.h"

#include <absl/strings/ascii.h>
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
  using namespace std::chrono_literals;
  constexpr int kGone = 410;
  if (!answer.ok()) return Failure{answer.error().message};
  const int status = answer.value().status;
  if (status / 100 == 2) return std::nullopt;
  Failure failure{fmt::format("it answered {}", status), answer.value().retry_after,
                  status == kGone};
  // Slack names the cause in one such word. Any other body might quote a post or a secret.
  const std::string cause(absl::StripAsciiWhitespace(answer.value().body));
  const auto is_plain = [](char c) { return absl::ascii_islower(c) || c == '_'; };
  const bool names_cause =
      !cause.empty() && cause.size() <= 64 && std::ranges::all_of(cause, is_plain);
  if (names_cause) failure.reason += fmt::format(" ({})", cause);
  const auto is_any = [status](std::initializer_list<int> all) {
    return std::ranges::count(all, status) > 0;
  };
  if (status / 100 != 4 || is_any({408, 410, 425, 429})) return failure;
  // A 401, 403 or 404 may be a proxy's, while the receiver behind it is being deployed.
  failure.patience = is_any({400, 413, 415, 422}) || cause == "action_prohibited" ? 0s : 600s;
  return failure;
}

}  // namespace groundswell::notify
