#pragma once
#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "core/service_state.h"
#include "core/snapshot.h"

namespace groundswell::api {

// What Prometheus scrapes. Timings are gathered here; all else is read off the snapshot and the
// state at each scrape, so the feed pays nothing for it. Thread-safe.
class Metrics {
 public:
  using Seconds = std::chrono::duration<double>;

  Metrics();
  ~Metrics();

  // Leaves out what earlier processes counted. The stored totals step back at a crash, which
  // Prometheus would take for a reset to 0 and then a rise by the whole total. Call it before the
  // first Render.
  void CountFrom(const Counts& counts);

  void ObserveSlice(Seconds time);
  // How long the feed stood still for it, and how long it took in all.
  void ObserveCheckpoint(Seconds pause, Seconds time, std::size_t bytes);
  // `route` is an index into AllRoutes.
  void ObserveRequest(std::size_t route, Seconds time);
  void CountResponse(int status);

  [[nodiscard]] std::string Render(const Snapshot& snapshot, const ServiceState& state) const;

 private:
  struct Gathered;
  std::unique_ptr<Gathered> gathered_;
};

}  // namespace groundswell::api
