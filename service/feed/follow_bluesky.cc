#include "feed/follow_bluesky.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <fstream>

#include "clients/websocket.h"
#include "core/hash.h"
#include "core/recent_keys.h"
#include "ingest/formats/bluesky.h"

namespace groundswell::feed {
namespace {

using namespace std::chrono_literals;

constexpr Duration kRewind = 5s;  // Jetstream's events are not strictly in order of time.
constexpr Duration kFlushInterval = 200ms;
constexpr Duration kLongestSilence = 5min;  // A server can answer pings and send nothing else.
constexpr std::size_t kRememberedEvents = 100'000;  // Far more than a rewind repeats.

class Follower {
 public:
  Follower(const BlueskyOptions& options, Publisher& publisher, const Stopping& stopping)
      : options_(options), publisher_(publisher), stopping_(stopping) {}

  Status Run() {
    RETURN_IF_ERROR(LoadCursor());
    for (BackOff back_off; !stopping_();) {
      const std::uint64_t sent = publisher_.sent();
      ASSIGN_OR_RETURN(const std::optional<Error> lost, Listen());
      RETURN_IF_ERROR(Commit());
      if (publisher_.sent() > sent) back_off.Reset();
      if (lost) back_off.After({Code::kUnavailable, "Jetstream: " + lost->message}, stopping_);
    }
    return {};
  }

 private:
  // Gives why the connection was lost, or nothing after a stop. Fails if going on is of no use.
  Result<std::optional<Error>> Listen() {
    const std::optional<Time> from = cursor_ ? cursor_ : first_connected_;
    std::string url = options_.url;
    if (from)
      url += fmt::format("{}cursor={}", url.find('?') == std::string::npos ? '?' : '&',
                         1000 * ToMillis(*from - kRewind));
    const auto socket = clients::WebSocket::Connect(url);
    if (!socket.ok() && socket.error().code == Code::kInvalidConfig) {
      return Error{Code::kInvalidConfig, "--jetstream: " + socket.error().message};
    }
    if (!socket.ok()) return std::optional(socket.error());
    spdlog::info("following Jetstream from {}", from ? FormatTime(*from) : "now");
    if (!first_connected_) first_connected_ = WallTime();
    expected_ = cursor_;
    auto heard = Steady::now();
    for (auto due = Steady::now() + kFlushInterval; !stopping_();) {
      auto frame = socket.value()->Read(kFlushInterval);
      if (!frame.ok()) return std::optional(frame.error());
      if (frame.value()) {
        RETURN_IF_ERROR(Forward(*std::move(frame).value()));
        heard = Steady::now();
      } else if (Steady::now() - heard > kLongestSilence) {
        return std::optional(Error{Code::kUnavailable, "it has sent no event for five minutes"});
      }
      if (Steady::now() < due) continue;
      RETURN_IF_ERROR(Commit());
      due = Steady::now() + kFlushInterval;
    }
    return std::nullopt;
  }

  Status Forward(std::string frame) {
    if (const auto time = ingest::JetstreamTime(frame)) {
      // The server moves a cursor that is too old without a word.
      if (const auto expected = std::exchange(expected_, std::nullopt);
          expected && *time > *expected + 1min) {
        spdlog::warn("Jetstream no longer has the events from {} to {}", FormatTime(*expected),
                     FormatTime(*time));
      }
      cursor_ = std::max(cursor_.value_or(Time{}), std::min(*time, WallTime()));
    }
    if (!forwarded_.Insert(Hash(frame))) return {};
    std::ranges::replace(frame, '\n', ' ');
    return publisher_.Add(std::move(frame));
  }

  Status LoadCursor() {
    if (std::ifstream file(options_.cursor_file); file) {
      std::string text;
      file >> text;
      saved_ = cursor_ = ParseTime(text);
      if (!cursor_) return CursorFailure("it holds no time; remove it to start from now");
    }
    const bool writable = std::ofstream(Draft()).good();
    std::error_code ignored;
    std::filesystem::remove(Draft(), ignored);
    return writable ? Status() : CursorFailure("it cannot be written");
  }

  Status Commit() {
    RETURN_IF_ERROR(publisher_.Flush());
    if (cursor_ == saved_) return {};
    std::error_code error;
    const bool written = (std::ofstream(Draft()) << FormatTime(*cursor_) << '\n'
                                                 << std::flush)
                             .good();
    if (written) std::filesystem::rename(Draft(), options_.cursor_file, error);
    saved_ = cursor_;
    return written && !error ? Status() : CursorFailure("it cannot be written");
  }

  [[nodiscard]] std::string Draft() const { return options_.cursor_file.string() + ".new"; }
  [[nodiscard]] Error CursorFailure(std::string_view cause) const {
    return {Code::kInvalidInput,
            fmt::format("--cursor-file {}: {}", options_.cursor_file.string(), cause)};
  }

  const BlueskyOptions& options_;
  Publisher& publisher_;
  const Stopping& stopping_;
  RecentKeys forwarded_{kRememberedEvents};
  std::optional<Time> cursor_;  // The latest event given to the publisher.
  std::optional<Time> saved_;
  std::optional<Time> first_connected_;  // Stands in for the cursor until an event has come.
  std::optional<Time> expected_;         // Where this connection should start, until it has.
};

}  // namespace

Status FollowBluesky(const BlueskyOptions& options, Publisher& publisher,
                     const Stopping& stopping) {
  return Follower(options, publisher, stopping).Run();
}

}  // namespace groundswell::feed
