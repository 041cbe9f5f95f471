#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "core/burst.h"

namespace groundswell::notify {

enum class ReceiverKind : std::uint8_t { kWebhook, kSlack, kAlertmanager, kKafka };

struct ReceiverOptions {
  std::string name;
  ReceiverKind kind = ReceiverKind::kWebhook;
  std::vector<std::string> urls;  // One, or each instance of an Alertmanager cluster. Secret.
  std::string secret;             // A webhook's "whsec_…".
  std::string kafka_topic;
  std::string brokers;        // The feed's, unless it names its own.
  bool only_watches = false;  // It gets only the alerts of the watches that name it.
  Severity min_severity = Severity::kNormal;
};

}  // namespace groundswell::notify
