#include "api/metrics.h"
#include "api/routes.h"
#include "codec/json.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;

json::value TextOrNull(const std::string& text) {
  return text.empty() ? json::value() : json::value(text);
}

json::array ReceiversToJson(const ServiceState& state) {
  json::array all;
  for (const ReceiverState& each : state.receivers) {
    all.push_back({{"name", each.name},
                   {"sent", each.sent},
                   {"waiting", each.waiting},
                   {"problem", TextOrNull(each.problem)}});
  }
  return all;
}

json::array RejectionsToJson(const ServiceState& state) {
  json::array all;
  for (const Rejection& each : state.rejections) {
    all.push_back({{"partition", each.partition.value},
                   {"offset", each.offset.value},
                   {"reason", Name(each.fate)},
                   {"detail", each.reason}});
  }
  return all;
}

}  // namespace

Result<Response> GetStatus(Call& call) {
  const Snapshot& snapshot = call.snapshot();
  const ServiceState& state = *call.state;
  json::object skipped;
  for (std::size_t fate = 1; fate < kFateNames.size(); ++fate)
    skipped[kFateNames[fate]] = snapshot.counts.fates[fate];
  json::array models;
  for (const ModelView& model : snapshot.models) models.emplace_back(model.name);
  return JsonResponse({{"name", state.name},
                       {"version", GROUNDSWELL_VERSION},
                       {"source", state.source},
                       {"models", std::move(models)},
                       {"ready", state.ready},
                       {"problem", TextOrNull(state.problem)},
                       {"time", codec::ToJson(snapshot.time)},
                       {"stale", state.stale},
                       {"warming_up", snapshot.warm_up < 1},
                       {"warm_up", codec::Rounded(snapshot.warm_up)},
                       {"records_received", snapshot.counts.settled() + snapshot.pending},
                       {"posts_accepted", snapshot.counts[Fate::kAccepted]},
                       {"records_pending", snapshot.pending},
                       {"records_skipped", std::move(skipped)},
                       {"posts_late", snapshot.counts.late},
                       {"posts_backfill", snapshot.counts.backfill},
                       {"posts_retimed", snapshot.counts.retimed},
                       {"posts_per_second", codec::Rounded(state.posts_per_second)},
                       {"partitions", state.partitions},
                       {"lag_records", state.lag_records},
                       {"lag_seconds", ToSeconds(state.lag)},
                       {"last_record", codec::ToJson(state.last_record)},
                       {"last_checkpoint", codec::ToJson(state.last_checkpoint)},
                       {"alerts_open", snapshot.alerts_open},
                       {"last_seq", call.archive().last_event().value},
                       {"receivers", ReceiversToJson(state)},
                       {"rejections", RejectionsToJson(state)}});
}

Result<Response> GetMetrics(Call& call) {
  return Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                  .body = call.metrics.Render(call.snapshot(), *call.state)};
}

Result<Response> GetHealth(Call& /*call*/) { return JsonResponse({{"alive", true}}); }

Result<Response> GetReadiness(Call& call) {
  return call.state->ready ? JsonResponse({{"ready", true}}) : Problem(503, call.state->problem);
}

}  // namespace groundswell::api
