#include "feed/follow_mastodon.h"

#include <absl/strings/ascii.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <map>

#include "clients/http_client.h"
#include "core/hash.h"
#include "core/recent_keys.h"
#include "feed/cursor_file.h"
#include "feed/follower.h"
#include "ingest/json.h"

namespace groundswell::feed {
namespace {

using ingest::Json;

constexpr std::size_t kRemembered = 100'000;

// Ids are numbers of any length, or of one length in another base.
struct IsEarlier {
  bool operator()(std::string_view a, std::string_view b) const {
    return std::pair(a.size(), a) < std::pair(b.size(), b);
  }
};

bool IsId(std::string_view id) {
  return !id.empty() && std::ranges::all_of(id, absl::ascii_isalnum);
}

class MastodonFollower : public Follower {
 public:
  MastodonFollower(const MastodonOptions& options, Publisher& publisher, const Stopping& stopping)
      : Follower("Mastodon", publisher, stopping), options_(options), file_(options.cursor_file) {}

  Status LoadPlace() {
    ASSIGN_OR_RETURN(const auto words, file_.Load());
    if (words.empty()) return {};
    if (words.size() != 2 || words[1] != options_.server || !IsId(words[0]))
      return file_.Failure("it holds no place on this server; remove it to start from now");
    latest_ = words[0];
    return {};
  }

 private:
  // A long gap is filled before the stream is opened, which would not wait, and the rest after.
  Result<std::unique_ptr<clients::WebSocket>> Connect() override {
    RETURN_IF_ERROR(FillGap());
    ASSIGN_OR_RETURN(const std::string address, StreamAddress());
    auto socket = clients::WebSocket::Connect(address, options_.token);
    if (!socket.ok()) return Explained("its stream", socket.error());
    RETURN_IF_ERROR(FillGap());
    spdlog::info("following {}", options_.server);
    return socket;
  }

  static Error Explained(std::string_view what, const Error& failure) {
    const bool is_final = failure.code != Code::kUnavailable;
    return {failure.code, fmt::format("{}: {}{}", what, failure.message,
                                      is_final ? "; check --server and --mastodon-token" : "")};
  }

  // Valid until the parser's next use.
  Result<Json> Get(const std::string& target) {
    std::vector<std::string> headers;
    if (!options_.token.empty()) headers.push_back("Authorization: Bearer " + options_.token);
    ASSIGN_OR_RETURN(const clients::HttpAnswer answer,
                     client_.Get(options_.server + target, headers));
    Json body;
    if (answer.status == 200 && parser_.Parse(answer.body, body) == simdjson::SUCCESS) return body;
    return Explained(target.substr(0, target.find('?')), clients::FailureOf(answer));
  }

  Result<std::string> StreamAddress() {
    auto instance = Get("/api/v2/instance");
    if (!instance.ok() && instance.error().code == Code::kConflict)
      instance = Get("/api/v1/instance");
    RETURN_IF_ERROR(instance);
    const Json named = instance.value()
                           .At("configuration.urls.streaming")
                           .Or(instance.value().At("urls.streaming_api"));
    std::string host(named ? named.Text() : options_.server);
    if (host.starts_with("http")) host.replace(0, 4, "ws");
    if (options_.server.starts_with("https://") && !host.starts_with("wss://"))
      return Error{Code::kConflict,
                   "the server names a stream without TLS, which would expose the token"};
    return clients::HttpClient::WithPath(host, "/api/v1/streaming") +
           (options_.local ? "?stream=public:local" : "?stream=public");
  }

  // With no place yet, the latest page gives one.
  Status FillGap() {
    for (std::string before = "?"; !stopping() && std::exchange(before, latest_) != latest_;) {
      ASSIGN_OR_RETURN(const Json page,
                       Get(fmt::format("/api/v1/timelines/public?limit=40{}{}{}",
                                       options_.local ? "&local=true" : "",
                                       latest_.empty() ? "" : "&min_id=", latest_)));
      std::map<std::string, std::string, IsEarlier> statuses;
      page.ForEachItem(
          [&statuses](Json status) { statuses.emplace(status["id"].Text(), status.Minified()); });
      for (auto& [id, status] : statuses) RETURN_IF_ERROR(SendStatus(id, std::move(status)));
      RETURN_IF_ERROR(Commit());
    }
    return {};
  }

  Status Forward(std::string bytes) override {
    Json frame;
    static_cast<void>(parser_.Parse(bytes, frame));
    if (frame["error"])
      return Explained("its stream", {Code::kUnavailable, std::string(frame["error"].Text())});
    if (frame["event"].Text() != "update") return Send(std::move(bytes));
    const std::string payload(frame["payload"].Text());
    Json status;
    static_cast<void>(parser_.Parse(payload, status));
    return SendStatus(std::string(status["id"].Text()), std::move(bytes));
  }

  Status SendStatus(const std::string& id, std::string record) {
    if (!IsId(id)) return Send(std::move(record));
    if (IsEarlier()(latest_, id)) latest_ = id;
    return forwarded_.Insert(Hash(id)) ? Send(std::move(record)) : Status();
  }

  Status SavePlace() override {
    return latest_.empty() ? Status() : file_.Save({latest_, options_.server});
  }

  const MastodonOptions& options_;
  CursorFile file_;
  clients::HttpClient client_{std::chrono::seconds(10)};
  ingest::JsonParser parser_;
  RecentKeys forwarded_{kRemembered};
  std::string latest_;  // The highest id so far.
};

}  // namespace

Status FollowMastodon(const MastodonOptions& options, Publisher& publisher,
                      const Stopping& stopping) {
  if (!clients::HttpClient::IsUrl(options.server))
    return Error{Code::kInvalidConfig,
                 "--server: expected an address such as https://mastodon.example"};
  MastodonFollower follower(options, publisher, stopping);
  RETURN_IF_ERROR(follower.LoadPlace());
  return follower.Run();
}

}  // namespace groundswell::feed
