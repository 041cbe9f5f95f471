#include "api/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <ctime>
#include <map>

#include "api/routes.h"
#include "clients/resident_memory.h"

namespace groundswell::api {
namespace {

using prometheus::Labels;
using prometheus::Registry;

prometheus::Family<prometheus::Histogram>& Timings(Registry& registry, const std::string& name,
                                                   const std::string& help) {
  return prometheus::BuildHistogram().Name("groundswell_" + name).Help(help).Register(registry);
}

prometheus::Histogram& Timing(prometheus::Family<prometheus::Histogram>& family,
                              const Labels& labels = {}) {
  return family.Add(labels, prometheus::Histogram::BucketBoundaries{0.0001, 0.001, 0.005, 0.025,
                                                                    0.1, 0.5, 2.5, 10});
}

// The values of one scrape.
class Scrape {
 public:
  void Counter(const std::string& name, const std::string& help, double value,
               const Labels& labels = {}) {
    prometheus::BuildCounter().Name(name).Help(help).Register(registry_).Add(labels).Increment(
        value);
  }
  void Gauge(const std::string& name, const std::string& help, double value,
             const Labels& labels = {}) {
    prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add(labels).Set(value);
  }
  [[nodiscard]] std::vector<prometheus::MetricFamily> Collect() const {
    return registry_.Collect();
  }

 private:
  Registry registry_;
};

double Timestamp(std::optional<Time> time) {
  return time ? ToSeconds(time->time_since_epoch()) : 0;
}

void AddCounts(const Counts& now, const Counts& start, Scrape& scrape) {
  for (std::size_t fate = 0; fate < now.fates.size(); ++fate) {
    scrape.Counter("groundswell_records_total", "Records by what became of them.",
                   now.fates[fate] - start.fates[fate],
                   {{"outcome", std::string(kFateNames[fate])}});
  }
  const std::uint64_t backfill = now.backfill - start.backfill;
  // Backfill is late too, but the series of one metric should add up.
  for (const auto& [kind, count] : {std::pair{"late", now.late - start.late - backfill},
                                    {"backfill", backfill},
                                    {"retimed", now.retimed - start.retimed}}) {
    scrape.Counter("groundswell_posts_mistimed_total",
                   "Accepted posts that did not count at their own time.", count, {{"kind", kind}});
  }
  for (std::size_t state = 0; state < now.alert_events.size(); ++state) {
    scrape.Counter("groundswell_alert_events_total", "Alert events by state.",
                   now.alert_events[state] - start.alert_events[state],
                   {{"state", std::string(kAlertStateNames[state])}});
  }
}

void AddResults(const Snapshot& snapshot, Scrape& scrape) {
  scrape.Gauge("groundswell_alerts_open", "Alerts that have fired and not ended.",
               snapshot.alerts_open);
  scrape.Gauge("groundswell_warm_up_ratio", "How much of its warm-up the burst model has had.",
               snapshot.warm_up);
  scrape.Gauge("groundswell_data_timestamp_seconds", "The time of the latest post learned from.",
               Timestamp(snapshot.time));
  for (const ModelView& model : snapshot.models) {
    scrape.Gauge("groundswell_topics", "Topics that are listed.", model.topics.size(),
                 {{"model", model.name}});
  }
  for (const TableView& table : snapshot.tables) {
    const Labels labels = {{"owner", table.owner}, {"table", table.name}};
    scrape.Gauge("groundswell_table_entries", "Entries in a bounded table.", table.size, labels);
    scrape.Gauge("groundswell_table_capacity", "The cap of a bounded table.", table.cap, labels);
  }
}

void AddService(const ServiceState& state, Scrape& scrape) {
  scrape.Gauge("groundswell_ready", "1 unless the feed is halted or the store fails.",
               state.ready ? 1 : 0);
  scrape.Gauge("groundswell_stale", "1 while the feed lags or is silent.", state.stale ? 1 : 0);
  scrape.Gauge("groundswell_lag_records", "Records in the log that have not been read.",
               state.lag_records);
  scrape.Gauge("groundswell_lag_seconds", "How long the next unread record has been in the log.",
               ToSeconds(state.lag));
  scrape.Gauge("groundswell_last_checkpoint_timestamp_seconds",
               "When this process last wrote a checkpoint, or 0.",
               Timestamp(state.last_checkpoint));
  scrape.Gauge("groundswell_memory_budget_bytes", "The memory_budget setting.",
               state.memory_budget);
  for (const ReceiverState& receiver : state.receivers) {
    for (const auto& [outcome, count] : {std::pair{"sent", receiver.sent},
                                         {"failed", receiver.failures},
                                         {"expired", receiver.expired},
                                         {"refused", receiver.refused}}) {
      scrape.Counter("groundswell_deliveries_total", "Tries to deliver an alert event.", count,
                     {{"receiver", receiver.name}, {"outcome", outcome}});
    }
    scrape.Gauge("groundswell_deliveries_waiting", "Alert events that a receiver has not reached.",
                 receiver.waiting, {{"receiver", receiver.name}});
  }
}

void AddProcess(Time started, Scrape& scrape) {
  scrape.Gauge("groundswell_build_info", "Always 1, with the version as a label.", 1,
               {{"version", GROUNDSWELL_VERSION}});
  scrape.Gauge("process_start_time_seconds", "When the service started.", Timestamp(started));
  scrape.Gauge("process_resident_memory_bytes", "Resident memory size in bytes.",
               clients::ResidentBytes());
  scrape.Counter("process_cpu_seconds_total", "User and system CPU time in seconds.",
                 static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

}  // namespace

struct Metrics::Gathered {
  Registry registry;
  prometheus::Histogram& slice =
      Timing(Timings(registry, "slice_duration_seconds", "Time to learn from a slice."));
  prometheus::Histogram& checkpoint = Timing(
      Timings(registry, "checkpoint_duration_seconds", "Time to take and write a checkpoint."));
  prometheus::Histogram& pause = Timing(
      Timings(registry, "checkpoint_pause_seconds", "Time that the feed waits for a checkpoint."));
  prometheus::Gauge& checkpoint_bytes = prometheus::BuildGauge()
                                            .Name("groundswell_checkpoint_size_bytes")
                                            .Help("The size of the latest checkpoint.")
                                            .Register(registry)
                                            .Add({});
  std::vector<prometheus::Histogram*> requests;
  std::map<int, prometheus::Counter*>
      by_status;  // Made at the start, so that a first one shows as a rise.
  Counts start_counts;
  std::chrono::system_clock::time_point started = std::chrono::system_clock::now();

  prometheus::Counter& Responses(int status) {
    return prometheus::BuildCounter()
        .Name("groundswell_http_responses_total")
        .Help("Responses by status code.")
        .Register(registry)
        .Add({{"code", std::to_string(status)}});
  }
};

Metrics::Metrics() : gathered_(std::make_unique<Gathered>()) {
  auto& requests =
      Timings(gathered_->registry, "http_request_duration_seconds", "Time to answer a request.");
  for (const Route& route : AllRoutes()) {
    gathered_->requests.push_back(&Timing(
        requests, {{"method", std::string(route.method)}, {"route", std::string(route.path)}}));
  }
  for (const int status :
       {200, 201, 204, 304, 400, 401, 403, 404, 405, 409, 413, 415, 429, 431, 503})
    gathered_->by_status[status] = &gathered_->Responses(status);
}

Metrics::~Metrics() = default;

void Metrics::CountFrom(const Counts& counts) { gathered_->start_counts = counts; }

void Metrics::ObserveSlice(Seconds time) { gathered_->slice.Observe(time.count()); }

void Metrics::ObserveCheckpoint(Seconds pause, Seconds time, std::size_t bytes) {
  gathered_->pause.Observe(pause.count());
  gathered_->checkpoint.Observe(time.count());
  gathered_->checkpoint_bytes.Set(bytes);
}

void Metrics::ObserveRequest(std::size_t route, Seconds time) {
  gathered_->requests.at(route)->Observe(time.count());
}

void Metrics::CountResponse(int status) {
  const auto found = gathered_->by_status.find(status);
  (found == gathered_->by_status.end() ? gathered_->Responses(status) : *found->second).Increment();
}

std::string Metrics::Render(const Snapshot& snapshot, const ServiceState& state) const {
  Scrape scrape;
  AddCounts(snapshot.counts, gathered_->start_counts, scrape);
  AddResults(snapshot, scrape);
  AddService(state, scrape);
  AddProcess(floor<Duration>(gathered_->started), scrape);
  const prometheus::TextSerializer text;
  return text.Serialize(scrape.Collect()) + text.Serialize(gathered_->registry.Collect());
}

}  // namespace groundswell::api
