#include "feed/kafka_values.h"

#include "core/raw_batch.h"
#include "feed/schema_registry.h"
#include "ingest/envelopes.h"

namespace groundswell::feed {
namespace {

std::string_view Bounded(std::string_view bytes) {
  return bytes.substr(0, RawBatch::kLargestRecord + 1);
}

std::string_view HeaderOf(const rd_kafka_message_t& message, const char* name) {
  rd_kafka_headers_t* headers = nullptr;
  const void* value = nullptr;
  std::size_t size = 0;
  if (rd_kafka_message_headers(&message, &headers) == RD_KAFKA_RESP_ERR_NO_ERROR)
    rd_kafka_header_get_last(headers, name, &value, &size);
  return {static_cast<const char*>(value), size};
}

}  // namespace

KafkaValues::KafkaValues(const std::string& registry_url)
    : registry_(registry_url.empty() ? nullptr : std::make_unique<SchemaRegistry>(registry_url)) {}

KafkaValues::~KafkaValues() = default;

std::string_view KafkaValues::RawValueOf(const rd_kafka_message_t& message) {
  return Bounded({static_cast<const char*>(message.payload), message.len});
}

Result<std::string_view> KafkaValues::RecordOf(const rd_kafka_message_t& message) {
  if (message.payload != nullptr || message.key_len == 0)
    return WithoutAvro(RawValueOf(message), message, "__value_schema_id");
  ASSIGN_OR_RETURN(const std::string_view key,
                   WithoutAvro({static_cast<const char*>(message.key), message.key_len}, message,
                               "__key_schema_id"));
  record_ = ingest::TombstoneOf(key);
  return Bounded(record_);
}

Result<std::string_view> KafkaValues::WithoutAvro(std::string_view bytes,
                                                  const rd_kafka_message_t& message,
                                                  const char* header) {
  if (!registry_ || bytes.size() > RawBatch::kLargestRecord) return bytes;
  ASSIGN_OR_RETURN(auto json, registry_->ToJson(bytes, HeaderOf(message, header)));
  if (!json) return bytes;
  record_ = *std::move(json);
  return Bounded(record_);
}

}  // namespace groundswell::feed
