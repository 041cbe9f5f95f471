#include "feed/publisher.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "codec/native.h"

namespace groundswell::feed {

Status Publisher::Add(std::string record) {
  constexpr std::size_t kBatchBytes = 1 << 20;
  constexpr std::size_t kRecordOverhead = 32;
  if (record.size() > Outlet::kLargestRecord) {
    const std::string reason =
        fmt::format("it is over the {} bytes that publish sends", Outlet::kLargestRecord);
    spdlog::warn("a record is left out: {}", reason);
    record = codec::WriteNative({.fate = Fate::kTooLarge, .reason = reason});
  }
  queued_bytes_ += queued_.emplace_back(std::move(record)).size() + kRecordOverhead;
  return queued_bytes_ < kBatchBytes ? Status() : Flush();
}

Status Publisher::Add(const Parsed& record) {
  return record.fate == Fate::kControl ? Status() : Add(codec::WriteNative(record));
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
    } else if (!back_off.After(status.error(), stopping_)) {
      return Error{Code::kUnavailable,
                   fmt::format("interrupted with {} records unsent", queued_.size())};
    }
  }
  return {};
}

}  // namespace groundswell::feed
