#include "feed/follow_bluesky.h"

#include <absl/strings/numbers.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "core/hash.h"
#include "core/recent_keys.h"
#include "feed/cursor_file.h"
#include "feed/follower.h"
#include "ingest/formats/bluesky.h"

namespace groundswell::feed {
namespace {

using namespace std::chrono_literals;

constexpr Duration kRewind = 5s;  // Jetstream's events are not strictly in order of time.
constexpr Duration kOldestAfterSync = 5min;
constexpr std::size_t kRemembered = 100'000;  // Far more events than a rewind repeats.

class BlueskyFollower : public Follower {
 public:
  BlueskyFollower(const BlueskyOptions& options, Publisher& publisher, const Stopping& stopping)
      : Follower("Jetstream", publisher, stopping),
        url_(options.url),
        server_(url_.substr(0, url_.find('?'))),
        file_(options.cursor_file) {}

  // A time, and for version 2 a seq and the server that counts so.
  Status LoadPlace() {
    ASSIGN_OR_RETURN(const auto words, file_.Load());
    if (words.empty()) return {};
    time_ = ParseTime(words[0]);
    if (!time_) return file_.Failure("it holds no time; remove it to start from now");
    if (std::uint64_t seq = 0;
        words.size() == 3 && words[2] == server_ && absl::SimpleAtoi(words[1], &seq))
      seq_ = seq;
    return {};
  }

 private:
  Result<std::unique_ptr<clients::WebSocket>> Connect() override {
    const std::optional<Time> from = time_ ? time_ : first_connected_;
    std::string url = url_;
    if (from) {
      url += fmt::format("{}cursor={}", url.find('?') == std::string::npos ? '?' : '&',
                         seq_.value_or(1000 * ToMillis(*from - kRewind)));
    }
    auto socket = clients::WebSocket::Connect(url);
    if (!socket.ok()) return Explained(socket.error());
    spdlog::info("following Jetstream from {}", from ? FormatTime(*from) : "now");
    if (!first_connected_) first_connected_ = WallTime();
    expected_ = time_;
    return socket;
  }

  Error Explained(const Error& failure) {
    if (failure.code == Code::kUnavailable) return failure;
    // A time that is too old is moved forward instead.
    if (failure.message.find("CursorTooOld") != std::string::npos &&
        std::exchange(seq_, std::nullopt))
      return {Code::kUnavailable, failure.message};
    return {failure.code, "--jetstream: " + failure.message};
  }

  Status Forward(std::string bytes) override {
    const ingest::JetstreamFrame frame = ingest::ReadJetstreamFrame(bytes);
    if (!frame.notice.empty()) {
      spdlog::warn("Jetstream says {}", frame.notice);
      return {};
    }
    if (frame.seq && frame.seq <= seq_) return {};
    if (frame.seq) seq_ = frame.seq;
    if (frame.time) Reach(*frame.time);
    if (frame.is_sync) resynced_.Insert(Hash(frame.author));
    const bool is_sent_again = frame.written && *frame.written + kOldestAfterSync < frame.time &&
                               resynced_.Contains(Hash(frame.author));
    return is_sent_again || !forwarded_.Insert(Hash(bytes)) ? Status() : Send(std::move(bytes));
  }

  void Reach(Time time) {
    // The server moves a cursor that is too old without a word.
    if (const auto expected = std::exchange(expected_, std::nullopt);
        expected && time > *expected + 1min)
      spdlog::warn("Jetstream no longer has the events from {} to {}", FormatTime(*expected),
                   FormatTime(time));
    time_ = std::max(time_.value_or(Time{}), std::min(time, WallTime()));
  }

  Status SavePlace() override {
    if (!time_) return {};
    if (!seq_) return file_.Save({FormatTime(*time_)});
    return file_.Save({FormatTime(*time_), std::to_string(*seq_), server_});
  }

  std::string url_;
  std::string server_;
  CursorFile file_;
  RecentKeys forwarded_{kRemembered};
  RecentKeys resynced_{kRemembered};  // Authors.
  // Of the latest event that was taken.
  std::optional<Time> time_;
  std::optional<std::uint64_t> seq_;
  std::optional<Time> first_connected_;  // Stands in for that until an event has come.
  std::optional<Time> expected_;         // Where this connection should start, until it has.
};

}  // namespace

Status FollowBluesky(const BlueskyOptions& options, Publisher& publisher,
                     const Stopping& stopping) {
  BlueskyFollower follower(options, publisher, stopping);
  RETURN_IF_ERROR(follower.LoadPlace());
  return follower.Run();
}

}  // namespace groundswell::feed
