#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "app/clock.h"
#include "core/record.h"
#include "core/result.h"
#include "feed/outlet.h"

namespace groundswell::app {

// False if a signal cut the wait short.
bool SleepUntil(Steady::time_point end);

// Waits that double from a quarter of a second up to half a minute.
class BackOff {
 public:
  // Logs the failure and waits. False if a signal cut the wait short.
  bool After(const Error& failure);
  void Reset() { *this = {}; }

 private:
  Duration wait_{250};
};

// Sends records to an outlet in batches, each until it is taken.
class Publisher {
 public:
  explicit Publisher(std::unique_ptr<feed::Outlet> outlet) : outlet_(std::move(outlet)) {}

  // Queues one line, and flushes if that fills a batch. One that is too large for any outlet is
  // logged, and sent as a rejection for the service to count.
  Status Add(std::string record);
  // The same for what Decode found, as native JSON. Control messages are passed over.
  Status Add(const Record& record);
  // Returns once all that was added is durable. Fails if the outlet refuses for good, or if a
  // signal comes while it is away.
  Status Flush();

  [[nodiscard]] std::uint64_t sent() const { return sent_; }

 private:
  std::unique_ptr<feed::Outlet> outlet_;
  std::vector<std::string> queued_;
  std::size_t queued_bytes_ = 0;
  std::uint64_t sent_ = 0;
};

}  // namespace groundswell::app
