// Prometheus Alertmanager. Labels are an alert's identity there, so all that can change is an
// annotation. That includes the severity: as a label, a rise to major would open a second alert and
// leave the first to expire. Post text, and so the headline and the links, is left out, since its
// templates pass annotations on unescaped.
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "codec/json.h"
#include "codec/wording.h"
#include "notify/messages.h"

namespace groundswell::notify {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;

constexpr Duration kExpiresAfter = 5min;

class Alertmanager : public Receiver {
 public:
  Alertmanager(const ReceiverOptions& options, Sender sender)
      : name_(options.name), sender_(std::move(sender)) {
    for (const std::string& url : options.urls)
      instances_.push_back({clients::HttpClient::WithPath(url, "/api/v2/alerts")});
  }

  // One instance is enough to page, so an event does not wait for one that has been failing. That
  // one catches up when the open alerts are repeated.
  std::optional<Failure> Send(const AlertEvent& event, Time now,
                              const std::stop_token& stop) override {
    return Post({&event, 1}, now, std::ranges::all_of(instances_, &Instance::failing), stop);
  }

  std::optional<Failure> Repeat(std::span<const AlertEvent> open, Time now,
                                const std::stop_token& stop) override {
    return Post(open, now, /*also_failing=*/true, stop);
  }

  [[nodiscard]] Habits habits() const override { return {.repeat_every = 1min}; }

 private:
  struct Instance {
    std::string url;
    bool failing = false;
  };

  std::optional<Failure> Post(std::span<const AlertEvent> events, Time now, bool also_failing,
                              const std::stop_token& stop) {
    json::array alerts;
    for (const AlertEvent& event : events) alerts.push_back(AlertmanagerAlert(event, sender_, now));
    const std::string body = codec::Serialise(alerts);
    std::optional<Failure> last_failure;
    bool arrived = false;
    for (std::size_t i = 0; i < instances_.size(); ++i) {
      Instance& instance = instances_[i];
      if (instance.failing && !also_failing) continue;
      last_failure =
          FailureOf(client_.Post(instance.url, {"Content-Type: application/json"}, body, stop));
      if (last_failure && !instance.failing && instances_.size() > 1 && !stop.stop_requested())
        spdlog::warn("receiver {}: url {}: {}", name_, i + 1, last_failure->reason);
      instance.failing = last_failure.has_value();
      arrived = arrived || !instance.failing;
    }
    return arrived ? std::nullopt : last_failure;
  }

  std::string name_;
  std::vector<Instance> instances_;
  Sender sender_;
  clients::HttpClient client_{10s};
};

}  // namespace

json::object AlertmanagerAlert(const AlertEvent& event, const Sender& sender, Time now) {
  json::object labels{
      {"alertname", "GroundswellStory"}, {"instance", sender.name}, {"alert", ToString(event.id)}};
  if (!event.watch.empty()) labels["watch"] = event.watch;
  const Time just_now = now - 1s;
  json::object alert{
      {"labels", std::move(labels)},
      {"annotations",
       {{"summary", event.label},
        {"description", codec::EvidenceInWords(event)},
        {"state", Name(event.state)},
        {"severity", Name(event.evidence.severity)},
        {"confidence", fmt::format("{:.2f}", event.evidence.confidence)},
        {"topic", ToString(event.topic)},
        {"terms", fmt::to_string(fmt::join(event.terms, ", "))},
        {"score", fmt::format("{:.1f}", event.evidence.score)},
        {"coordinated", event.evidence.coordinated ? "true" : "false"}}},
      {"startsAt", FormatTime(std::min(event.evidence.started, just_now))},
      {"endsAt", FormatTime(IsEnding(event.state) ? just_now : now + kExpiresAfter)}};
  if (const std::string link = codec::LinkTo(event, sender.public_url); !link.empty())
    alert["generatorURL"] = link;
  return alert;
}

Result<std::unique_ptr<Receiver>> MakeAlertmanager(const ReceiverOptions& options,
                                                   const Sender& sender) {
  return std::make_unique<Alertmanager>(options, sender);
}

}  // namespace groundswell::notify
