#include "clients/kafka_client.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <vector>
#include "clients/kafka_token.h"

namespace groundswell::clients {
namespace {

constexpr int kFirstWithQueueBackOff = 0x020200ff;
constexpr int kFirstWithScramForKafka4 = 0x020601ff;

// Those that the guarantees rest on, with what to do instead.
const std::map<std::string_view, std::string_view>& RefusedProperties() {
  constexpr std::string_view kPositions = "positions are kept in the checkpoint";
  constexpr std::string_view kDelivery = "alerts must arrive, and in order";
  static const std::map<std::string_view, std::string_view> refused = {
      {"bootstrap.servers", "set brokers"},
      {"metadata.broker.list", "set brokers"},
      {"group.id", "set name"},
      {"group.instance.id", "set name"},
      {"auto.offset.reset", "set start and on_gap"},
      {"enable.auto.commit", kPositions},
      {"auto.commit.enable", kPositions},
      {"enable.auto.offset.store", kPositions},
      {"enable.partition.eof", "slices seal when a partition is known to be at its end"},
      {"isolation.level", "aborted records must never be read"},
      {"partition.assignment.strategy", "one instance reads every partition"},
      {"group.protocol", "one instance reads every partition"},
      {"acks", kDelivery},
      {"request.required.acks", kDelivery},
      {"enable.idempotence", kDelivery},
      {"transactional.id", kDelivery}};
  return refused;
}

}  // namespace

Result<std::unique_ptr<KafkaClient>> KafkaClient::Create(rd_kafka_type_t type,
                                                         const KafkaConnection& connection,
                                                         const Properties& defaults) {
  // Some properties have two names, so the user's must be set last to win.
  std::vector<std::pair<std::string, std::string>> all = {
      {"bootstrap.servers", connection.brokers},
      {"client.id", "groundswell"},
      {"reconnect.backoff.max.ms", "2000"},
      {"socket.keepalive.enable", "true"},
      {"ssl.endpoint.identification.algorithm", "https"}};
  all.insert(all.end(), defaults.begin(), defaults.end());
  if (!connection.token_file.empty())
    all.insert(all.end(), {{"security.protocol", "SASL_SSL"}, {"sasl.mechanism", "OAUTHBEARER"}});
  for (const auto& [name, value] : connection.properties) {
    const auto refused = RefusedProperties().find(name.substr(name.starts_with("topic.") ? 6 : 0));
    if (refused != RefusedProperties().end()) {
      return Error{Code::kInvalidConfig,
                   fmt::format("kafka_property: {} cannot be set; {}", name, refused->second)};
    }
    all.emplace_back(name, value);
  }

  auto client = std::make_unique<KafkaClient>();
  client->debugging_ = connection.properties.contains("debug");
  Owned<rd_kafka_conf_t, rd_kafka_conf_destroy> conf(rd_kafka_conf_new());
  std::array<char, 512> reason{};
  for (const auto& [name, value] : all) {
    if (rd_kafka_conf_set(conf.get(), name.c_str(), value.c_str(), reason.data(), reason.size()) !=
        RD_KAFKA_CONF_OK) {
      return Error{Code::kInvalidConfig,
                   fmt::format("kafka_property: {}: {}", name, reason.data())};
    }
  }
  rd_kafka_conf_set_opaque(conf.get(), client.get());
  rd_kafka_conf_set_log_cb(conf.get(), OnLog);
  // On the library's own thread, since not every handle is polled.
  if (client->token_file_ = connection.token_file; !client->token_file_.empty()) {
    if (const auto given = connection.properties.find("sasl.oauthbearer.extensions");
        given != connection.properties.end())
      client->token_extensions_ = given->second;
    rd_kafka_conf_set_oauthbearer_token_refresh_cb(conf.get(), OnTokenDue);
    rd_kafka_conf_enable_sasl_queue(conf.get(), 1);
  }
  // The one consumer that subscribes does so for the lock, and reads nothing.
  rd_kafka_conf_set_rebalance_cb(
      conf.get(), [](rd_kafka_t* handle, auto, rd_kafka_topic_partition_list_t*, void*) {
        rd_kafka_assign(handle, nullptr);
      });
  // A message's failure is written where its opaque points. A broker's says more than a local one.
  if (type == RD_KAFKA_PRODUCER) {
    rd_kafka_conf_set_dr_msg_cb(
        conf.get(), [](rd_kafka_t*, const rd_kafka_message_t* message, void*) {
          auto& failure = *static_cast<rd_kafka_resp_err_t*>(message->_private);
          if (failure == RD_KAFKA_RESP_ERR_NO_ERROR || message->err > 0) failure = message->err;
        });
  }
  client->handle_ = rd_kafka_new(type, conf.get(), reason.data(), reason.size());
  if (client->handle_ == nullptr) {
    return Error{Code::kInvalidConfig, fmt::format("kafka_property: {}", reason.data())};
  }
  [[maybe_unused]] const auto* const taken = conf.release();  // By the handle.
  if (!client->token_file_.empty() &&
      Owned<rd_kafka_error_t, rd_kafka_error_destroy>(
          rd_kafka_sasl_background_callbacks_enable(client->handle_))) {
    return Error{Code::kInvalidConfig,
                 "kafka_token_file needs SASL with the mechanism OAUTHBEARER"};
  }
  return client;
}

KafkaClient::Properties ReaderProperties(const std::string& group, std::size_t all_queue_bytes,
                                         std::size_t partitions) {
  // The limits apply to each queue, and a fetch may overshoot them by all that it unpacks to.
  // A message costs some 300 bytes besides its own.
  const std::size_t queue_bytes = std::max<std::size_t>(all_queue_bytes / partitions, 64 << 10);
  KafkaClient::Properties properties = {
      {"group.id", group},
      {"debug", "topic"},  // For lost_a_partition. The user's contexts add to it.
      {"enable.auto.commit", "false"},
      {"enable.auto.offset.store", "false"},
      {"enable.partition.eof", "true"},
      {"auto.offset.reset", "error"},
      {"isolation.level", "read_committed"},
      {"fetch.wait.max.ms", "200"},
      {"fetch.max.bytes",
       std::to_string(std::clamp<std::size_t>(all_queue_bytes / 8, 1 << 20, 50 << 20))},
      {"fetch.message.max.bytes", std::to_string(std::min<std::size_t>(queue_bytes / 4, 1 << 20))},
      {"queued.max.messages.kbytes", std::to_string(queue_bytes >> 10U)},
      {"queued.min.messages", std::to_string(queue_bytes / 256)}};
  // Otherwise a full queue stops the fetching for a second.
  if (rd_kafka_version() >= kFirstWithQueueBackOff) properties["fetch.queue.backoff.ms"] = "10";
  return properties;
}

KafkaClient::~KafkaClient() {
  // Closing a consumer would wait for a broker that may be away, to commit what nothing needs.
  if (handle_ != nullptr) rd_kafka_destroy_flags(handle_, RD_KAFKA_DESTROY_F_NO_CONSUMER_CLOSE);
}

std::string KafkaClient::Explain(rd_kafka_resp_err_t error) const {
  const std::scoped_lock lock(mutex_);
  const bool is_local = error < RD_KAFKA_RESP_ERR__END;
  if (!is_local || last_failure_.empty()) return rd_kafka_err2str(error);
  const bool old_scram = last_failure_.find("SCRAM") != std::string::npos &&
                         rd_kafka_version() < kFirstWithScramForKafka4;
  return old_scram ? fmt::format(
                         "{}. Note that SCRAM against Kafka 4 needs librdkafka 2.6.1, and this "
                         "build has {}; use the container image",
                         last_failure_, rd_kafka_version_str())
                   : last_failure_;
}

void KafkaClient::OnTokenDue(rd_kafka_t* handle, const char* /*settings*/, void* self) {
  auto& client = *static_cast<KafkaClient*>(self);
  const Status refreshed = RefreshToken(handle, client.token_file_, client.token_extensions_);
  const std::scoped_lock lock(client.mutex_);
  if (!refreshed.ok()) client.last_failure_ = refreshed.error().message;
}

// Failures repeat many times a second, so they are kept for Explain and logged by whoever decides.
void KafkaClient::OnLog(const rd_kafka_t* handle, int level, const char* facility,
                        const char* line) {
  constexpr int kDebugLevel = 7;
  auto& client = *static_cast<KafkaClient*>(rd_kafka_opaque(handle));
  std::string_view text = line;
  if (text.starts_with("[thrd:")) text.remove_prefix(std::min(text.find("]: ") + 3, text.size()));
  // librdkafka deals with these two errors itself, and tells of them in no other way.
  if (std::string_view(facility) == "BROKERUA" &&
      (text.find("Unknown topic") != std::string_view::npos ||
       text.find("Not leader") != std::string_view::npos)) {
    client.lost_a_partition_ = true;
  }
  if (std::string_view(facility) == "FAIL") {
    const std::scoped_lock lock(client.mutex_);
    client.last_failure_ = text.substr(0, text.rfind(" (after "));
  } else if (level == kDebugLevel && client.debugging_) {
    spdlog::info("librdkafka: {}", text);
  }
}

}  // namespace groundswell::clients
