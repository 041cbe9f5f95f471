#pragma once
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "clients/websocket.h"
#include "feed/publisher.h"

namespace groundswell::feed {

// Forwards a live WebSocket until it is asked to stop, reconnecting as often as it takes. Its place
// is saved only after the events before it are durable.
class Follower {
 public:
  // `source` names the feed in the log.
  Follower(std::string_view source, Publisher& publisher, const Stopping& stopping)
      : source_(source), publisher_(publisher), stopping_(stopping) {}
  virtual ~Follower() = default;

  Status Run();

 protected:
  // A failure with kUnavailable is tried again. Any other, also of the next two, ends the run.
  virtual Result<std::unique_ptr<clients::WebSocket>> Connect() = 0;
  virtual Status Forward(std::string frame) = 0;
  virtual Status SavePlace() = 0;

  Status Send(std::string record);
  Status Commit();
  [[nodiscard]] bool stopping() const { return stopping_(); }

 private:
  Status Listen();

  std::string_view source_;
  Publisher& publisher_;
  const Stopping& stopping_;
};

}  // namespace groundswell::feed
