#pragma once
#include <librdkafka/rdkafka.h>

#include <memory>
#include <string>
#include <string_view>

#include "core/result.h"

namespace groundswell::feed {

class SchemaRegistry;

// Makes Kafka's messages into records that ingest::Decode reads. One thread calls it.
class KafkaValues {
 public:
  // With no address, Avro is not read.
  explicit KafkaValues(const std::string& registry_url);
  ~KafkaValues();

  // As it is, but for its length.
  static std::string_view RawValueOf(const rd_kafka_message_t& message);
  // That; or JSON in place of Avro; or a delete if it has a key and no value. Valid until the next
  // call. Fails if the registry cannot be asked.
  Result<std::string_view> RecordOf(const rd_kafka_message_t& message);

 private:
  // `header` names the one that may hold its schema's id.
  Result<std::string_view> WithoutAvro(std::string_view bytes, const rd_kafka_message_t& message,
                                       const char* header);

  std::unique_ptr<SchemaRegistry> registry_;
  std::string record_;
};

}  // namespace groundswell::feed
