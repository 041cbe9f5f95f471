// Standard Webhooks: the event as JSON, with an id that stays the same on each try and a signature.
#include <absl/strings/escaping.h>
#include <fmt/core.h>
#include <openssl/hmac.h>

#include <array>

#include "codec/json.h"
#include "notify/receiver.h"

namespace groundswell::notify {
namespace {

constexpr std::string_view kSecretPrefix = "whsec_";
constexpr std::size_t kShortestKey = 24;  // As the standard asks.

class Webhook : public Receiver {
 public:
  Webhook(std::string url, std::string key, std::string store_id)
      : url_(std::move(url)), key_(std::move(key)), store_id_(std::move(store_id)) {}

  std::optional<Failure> Send(const AlertEvent& event, Time now,
                              const std::stop_token& stop) override {
    const std::string id = fmt::format("{}-{}", store_id_, event.seq.value);
    const std::string timestamp = std::to_string(ToMillis(now) / 1000);
    const std::string body = codec::Serialise(codec::ToJson(event));
    return FailureOf(client_.Post(
        url_,
        {"Content-Type: application/json", "webhook-id: " + id, "webhook-timestamp: " + timestamp,
         "webhook-signature: v1," + Sign(fmt::format("{}.{}.{}", id, timestamp, body))},
        body, stop));
  }

 private:
  [[nodiscard]] std::string Sign(const std::string& content) const {
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    unsigned size = 0;
    HMAC(EVP_sha256(), key_.data(), static_cast<int>(key_.size()),
         reinterpret_cast<const unsigned char*>(content.data()), content.size(), digest.data(),
         &size);
    return absl::Base64Escape({reinterpret_cast<const char*>(digest.data()), size});
  }

  std::string url_;
  std::string key_;
  std::string store_id_;
  clients::HttpClient client_;
};

}  // namespace

Result<std::unique_ptr<Receiver>> MakeWebhook(const ReceiverOptions& options,
                                              const Sender& sender) {
  std::string key;
  if (!options.secret.starts_with(kSecretPrefix) ||
      !absl::Base64Unescape(options.secret.substr(kSecretPrefix.size()), &key) ||
      key.size() < kShortestKey) {
    return Error{Code::kInvalidConfig,
                 "secret must be whsec_ and at least 24 bytes in base64; "
                 "`echo whsec_$(openssl rand -base64 32)` makes one"};
  }
  return std::make_unique<Webhook>(options.urls.front(), std::move(key), sender.store_id);
}

}  // namespace groundswell::notify
