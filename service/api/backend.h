#pragma once
#include <functional>
#include <memory>
#include <span>

#include "core/record.h"
#include "core/result.h"
#include "core/service_state.h"
#include "core/snapshot.h"
#include "engine/mutes.h"
#include "formats/options.h"

namespace groundswell::engine {
class Engine;
}
namespace groundswell::store {
class Store;
}

namespace groundswell::api {

// What the engine last showed, with what is muted already taken out.
struct Published {
  Snapshot snapshot;
  engine::Mutes mutes;  // For what comes from the store.
};

// What the routes need of the service. Any thread may call it.
class Backend {
 public:
  virtual ~Backend() = default;

  // These never wait for the engine.
  [[nodiscard]] virtual std::shared_ptr<const Published> Current() const = 0;
  [[nodiscard]] virtual std::shared_ptr<const ServiceState> State() const = 0;
  [[nodiscard]] virtual const store::Store& Store() const = 0;
  [[nodiscard]] virtual const formats::Options& Input() const = 0;

  // Runs `query` on the engine's thread, between two batches, and waits for it.
  virtual Status Ask(const std::function<void(const engine::Engine&)>& query) = 0;
  // Returns once the rules as `edit` left them are checked, durable and published.
  virtual Status EditRules(const std::function<Status(Rules&)>& edit) = 0;
  // Returns once the records are durable. Fails with kConflict if the feed is not the embedded log.
  virtual Status Append(std::span<const RawBatch> batches) = 0;
};

}  // namespace groundswell::api
