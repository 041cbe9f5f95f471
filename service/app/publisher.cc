#include "app/publisher.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <thread>

#include "app/signals.h"
#include "formats/native.h"

namespace groundswell::app {

using namespace std::chrono_literals;

bool SleepUntil(Steady::time_point end) {
  while (!StopRequested() && Steady::now() < end)
    std::this_thread::sleep_until(std::min(end, Steady::now() + 100ms));
  return !StopRequested();
}

bool BackOff::After(const Error& failure) {
  spdlog::warn("{}; trying again in {}", failure.message, FormatDuration(wait_));
  return SleepUntil(Steady::now() + std::exchange(wait_, std::min<Duration>(2 * wait_, 30s)));
}

Status Publisher::Add(std::string record) {
  constexpr std::size_t kBatchBytes = 1 << 20;
  constexpr std::size_t kRecordOverhead = 32;
  if (record.size() > feed::Outlet::kLargestRecord) {
    const std::string reason =
        fmt::format("it is over the {} bytes that publish sends", feed::Outlet::kLargestRecord);
    spdlog::warn("a record is left out: {}", reason);
    record = formats::WriteNative(Fate::kTooLarge, {.text = reason});
  }
  queued_bytes_ += queued_.emplace_back(std::move(record)).size() + kRecordOverhead;
  return queued_bytes_ < kBatchBytes ? Status() : Flush();
}

Status Publisher::Add(const Record& record) {
  return record.fate == Fate::kControl ? Status()
                                       : Add(formats::WriteNative(record.fate, record.post));
}

Status Publisher::Flush() {
  for (BackOff back_off; !queued_.empty();) {
    Status status = outlet_->Send(queued_);
    if (status.ok()) {
      sent_ += queued_.size();
      queued_.clear();
      queued_bytes_ = 0;
    } else if (status.error().code != Code::kUnavailable) {
      return status;
    } else if (!back_off.After(status.error())) {
      return Error{Code::kUnavailable,
                   fmt::format("interrupted with {} records unsent", queued_.size())};
    }
  }
  return {};
}

}  // namespace groundswell::app
