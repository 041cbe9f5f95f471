// Slack's incoming webhooks. All that comes from posts is escaped and stands in plain_text objects,
// so that no post can ping a channel or pose as a link.
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "codec/json.h"
#include "codec/wording.h"
#include "notify/messages.h"
#include "text/one_line.h"

namespace groundswell::notify {
namespace {

namespace json = boost::json;

constexpr std::size_t kPostsShown = 3;
constexpr std::size_t kMostCharacters = 500;  // Escaping can make five of one, and 3,000 fit.

std::string Escape(std::string_view text) {
  return absl::StrReplaceAll(text::OneLine(text, kMostCharacters),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

json::object PlainText(std::string_view text) {
  return {{"type", "plain_text"}, {"text", Escape(text)}, {"emoji", false}};
}

json::object Section(json::object text) { return {{"type", "section"}, {"text", std::move(text)}}; }

std::string Title(const AlertEvent& event) {
  constexpr std::string_view kWords[] = {"Breaking", "Developing", "Over", "Retracted"};
  return fmt::format("{}{}{}: {}", kWords[static_cast<std::size_t>(event.state)],
                     event.watch.empty() ? "" : " in " + event.watch,
                     event.evidence.severity == Severity::kMajor ? " (major)" : "",
                     codec::Lead(event));
}

json::array Blocks(const AlertEvent& event, const Sender& sender) {
  json::array blocks;
  blocks.push_back(Section(PlainText(Title(event))));
  if (event.state == AlertState::kRetracted) {
    blocks.push_back(
        Section(PlainText("The posts behind it were deleted or their authors taken down.")));
  }
  std::size_t shown = 0;
  for (const Example& post : event.posts) {
    if (IsEnding(event.state) || post.text.empty() || ++shown > kPostsShown) continue;
    blocks.push_back(
        Section(PlainText(fmt::format("“{}”", text::OneLine(post.text, kMostCharacters - 3)))));
  }
  for (const std::string& link : event.links) {
    if (!IsEnding(event.state)) blocks.push_back(Section(PlainText("Shared: " + link)));
  }
  json::array footer;
  footer.push_back(
      PlainText(fmt::format("Severity {}, confidence {:.0f}%.", Name(event.evidence.severity),
                            100 * event.evidence.confidence)));
  footer.push_back(PlainText(
      fmt::format("{} {}{}. {}", sender.name, ToString(event.id),
                  event.first_label == event.label ? "" : ", first seen as " + event.first_label,
                  codec::EvidenceInWords(event))));
  if (const std::string link = codec::LinkTo(event, sender.public_url); !link.empty()) {
    footer.push_back({{"type", "mrkdwn"}, {"text", fmt::format("<{}|Open>", Escape(link))}});
  }
  blocks.push_back({{"type", "context"}, {"elements", std::move(footer)}});
  return blocks;
}

class Slack : public Receiver {
 public:
  Slack(std::string url, Sender sender) : url_(std::move(url)), sender_(std::move(sender)) {}

  std::optional<Failure> Send(const AlertEvent& event, Time /*now*/,
                              const std::stop_token& stop) override {
    const json::object message = SlackMessage(event, sender_);
    std::optional<Failure> failure = FailureOf(
        client_.Post(url_, {"Content-Type: application/json"}, codec::Serialise(message), stop));
    if (failure && failure->patience) failure->patience = std::chrono::seconds(0);  // It is final.
    return failure;
  }

  [[nodiscard]] Habits habits() const override { return {.pause = std::chrono::seconds(1)}; }

 private:
  std::string url_;
  Sender sender_;
  clients::HttpClient client_;
};

}  // namespace

json::object SlackMessage(const AlertEvent& event, const Sender& sender) {
  return {{"text", Escape(Title(event))},
          {"mrkdwn", false},
          {"unfurl_links", false},
          {"unfurl_media", false},
          {"blocks", Blocks(event, sender)}};
}

Result<std::unique_ptr<Receiver>> MakeSlack(const ReceiverOptions& options, const Sender& sender) {
  return std::make_unique<Slack>(options.urls.front(), sender);
}

}  // namespace groundswell::notify
