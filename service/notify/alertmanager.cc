// Prometheus Alertmanager. Labels are an alert's identity there, so all that can change is an
// annotation. Post text is left out, since its templates pass annotations on unescaped.
#include <fmt/format.h>

#include "formats/json_writer.h"
#include "notify/receiver.h"

namespace groundswell::notify {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;

constexpr std::string_view kPath = "/api/v2/alerts";
constexpr Duration kExpiresAfter = 5min;

class Alertmanager : public Receiver {
 public:
  Alertmanager(std::vector<std::string> urls, Sender sender)
      : urls_(std::move(urls)), sender_(std::move(sender)) {
    for (std::string& url : urls_) {
      url.erase(url.find_last_not_of('/') + 1);
      if (!url.ends_with(kPath)) url += kPath;
    }
  }

  // One instance is enough to page. Any other gets the alert when it is repeated.
  std::optional<Failure> Send(const AlertEvent& event, Time now,
                              const std::stop_token& stop) override {
    json::array alerts;
    alerts.push_back(ToAlert(event, now));
    const std::string body = formats::Serialise(alerts);
    std::optional<Failure> last_failure;
    bool arrived = false;
    for (const std::string& url : urls_) {
      last_failure = FailureOf(client_.Post(url, {"Content-Type: application/json"}, body, stop));
      arrived = arrived || !last_failure;
    }
    return arrived ? std::nullopt : last_failure;
  }

  [[nodiscard]] Habits habits() const override { return {.repeat_every = 1min}; }

 private:
  [[nodiscard]] json::object ToAlert(const AlertEvent& event, Time now) const {
    json::object labels{{"alertname", "GroundswellStory"},
                        {"instance", sender_.name},
                        {"alert", ToString(event.id)}};
    if (!event.watch.empty()) labels["watch"] = event.watch;
    const Time just_now = now - 1s;
    json::object alert{
        {"labels", std::move(labels)},
        {"annotations",
         {{"summary", event.label},
          {"description", EvidenceInWords(event)},
          {"state", Name(event.state)},
          {"topic", ToString(event.topic)},
          {"terms", fmt::to_string(fmt::join(event.terms, ", "))},
          {"score", fmt::format("{:.1f}", event.evidence.score)},
          {"coordinated", event.evidence.coordinated ? "true" : "false"}}},
        {"startsAt", FormatTime(std::min(event.evidence.started, just_now))},
        {"endsAt", FormatTime(IsEnding(event.state) ? just_now : now + kExpiresAfter)}};
    if (const std::string link = LinkTo(event, sender_); !link.empty())
      alert["generatorURL"] = link;
    return alert;
  }

  std::vector<std::string> urls_;
  Sender sender_;
  feed::HttpClient client_;
};

}  // namespace

Result<std::unique_ptr<Receiver>> MakeAlertmanager(const ReceiverOptions& options,
                                                   const Sender& sender) {
  return std::make_unique<Alertmanager>(options.urls, sender);
}

}  // namespace groundswell::notify
