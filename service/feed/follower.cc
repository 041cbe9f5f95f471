#include "feed/follower.h"

#include <fmt/core.h>

#include <algorithm>

namespace groundswell::feed {
namespace {

using namespace std::chrono_literals;

constexpr Duration kFlushInterval = 200ms;
constexpr Duration kLongestSilence = 5min;  // A server can answer pings and send nothing else.

}  // namespace

Status Follower::Run() {
  for (BackOff back_off; !stopping_();) {
    const std::uint64_t sent = publisher_.sent();
    Status listened = Listen();
    if (!listened.ok() && listened.error().code != Code::kUnavailable) return listened;
    RETURN_IF_ERROR(Commit());
    if (publisher_.sent() > sent) back_off.Reset();
    if (!listened.ok())
      back_off.After({Code::kUnavailable, fmt::format("{}: {}", source_, listened.error().message)},
                     stopping_);
  }
  return {};
}

Status Follower::Listen() {
  ASSIGN_OR_RETURN(const auto socket, Connect());
  auto heard = Steady::now();
  for (auto due = Steady::now() + kFlushInterval; !stopping_();) {
    ASSIGN_OR_RETURN(auto frame, socket->Read(kFlushInterval));
    if (frame) {
      RETURN_IF_ERROR(Forward(*std::move(frame)));
      heard = Steady::now();
    } else if (Steady::now() - heard > kLongestSilence) {
      return Error{Code::kUnavailable, "it has sent no event for five minutes"};
    }
    if (Steady::now() < due) continue;
    RETURN_IF_ERROR(Commit());
    due = Steady::now() + kFlushInterval;
  }
  return {};
}

Status Follower::Send(std::string record) {
  std::ranges::replace(record, '\n', ' ');
  return publisher_.Add(std::move(record));
}

Status Follower::Commit() {
  RETURN_IF_ERROR(publisher_.Flush());
  return SavePlace();
}

}  // namespace groundswell::feed
