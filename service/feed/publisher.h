#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/result.h"
#include "feed/back_off.h"
#include "feed/outlet.h"

namespace groundswell::feed {

// Sends records to an outlet in batches, each until it is taken.
class Publisher {
 public:
  Publisher(std::unique_ptr<Outlet> outlet, Stopping stopping)
      : outlet_(std::move(outlet)), stopping_(std::move(stopping)) {}

  // Queues one line, and flushes if that fills a batch. One that is too large for any outlet is
  // logged, and sent as a rejection for the service to count.
  Status Add(std::string record);
  // The same for what Decode found, as native JSON. Control messages are passed over.
  Status Add(const Parsed& record);
  // Returns once all that was added is durable. Fails if the outlet refuses for good, or if a
  // stop comes while it is away.
  Status Flush();

  [[nodiscard]] std::uint64_t sent() const { return sent_; }

 private:
  std::unique_ptr<Outlet> outlet_;
  Stopping stopping_;
  std::vector<std::string> queued_;
  std::size_t queued_bytes_ = 0;
  std::uint64_t sent_ = 0;
};

}  // namespace groundswell::feed
