// A Kafka topic of alert events, keyed by alert id so that each alert's events stay in order.
#include "clients/kafka_producer.h"
#include "codec/json.h"
#include "notify/receiver.h"

namespace groundswell::notify {
namespace {

class Kafka : public Receiver {
 public:
  explicit Kafka(std::unique_ptr<clients::KafkaProducer> producer)
      : producer_(std::move(producer)) {}

  std::optional<Failure> Send(const AlertEvent& event, Time /*now*/,
                              const std::stop_token& stop) override {
    Status status = producer_->Send(ToString(event.id), codec::Serialise(codec::ToJson(event)));
    if (status.ok()) status = producer_->Flush(stop);
    return status.ok() ? std::nullopt : std::optional(Failure{status.error().message});
  }

  [[nodiscard]] Habits habits() const override { return {.is_record = true}; }

 private:
  std::unique_ptr<clients::KafkaProducer> producer_;
};

}  // namespace

Result<std::unique_ptr<Receiver>> MakeKafka(const ReceiverOptions& options, const Sender& sender) {
  clients::KafkaConnection connection = sender.kafka;
  if (!options.brokers.empty()) connection.brokers = options.brokers;
  if (options.kafka_topic.empty() || connection.brokers.empty()) {
    return Error{Code::kInvalidConfig, "it needs kafka_topic, and brokers if the feed has none"};
  }
  ASSIGN_OR_RETURN(auto producer, clients::KafkaProducer::Create(connection, options.kafka_topic));
  return std::make_unique<Kafka>(std::move(producer));
}

}  // namespace groundswell::notify
