#pragma once
#include <memory>

#include "feed/feed.h"
#include "feed/kafka_options.h"

namespace groundswell::feed {

// Reads every partition of a Kafka topic from `positions`, and new partitions from their start.
// It connects in the background, and goes on by itself when the brokers come back. When records
// are gone unread, or the Kafka topic is not the one that was read before, it halts or skips as
// the options say. Fails only with kInvalidConfig.
Result<std::unique_ptr<Feed>> OpenKafkaFeed(const KafkaOptions& options, const Positions& positions,
                                            Feed::Wake wake);

}  // namespace groundswell::feed
