// The commands `serve`, `demo` and `check-config`.

#include <spdlog/spdlog.h>

#include <thread>

#include "api/api.h"
#include "api/server.h"
#include "cli/command.h"
#include "cli/scratch.h"
#include "clients/kafka_client.h"
#include "config/checks.h"
#include "config/settings.h"
#include "feed/demo_posts.h"
#include "ingest/decoder.h"
#include "runtime/backups.h"
#include "runtime/logging.h"
#include "runtime/service.h"
#include "runtime/signals.h"

namespace groundswell::cli {
namespace {

using namespace std::chrono_literals;

// Runs beside the service, on a thread of its own, until it is asked to stop.
using Companion = std::function<void(api::Backend&, const std::stop_token&)>;

Result<std::vector<std::unique_ptr<notify::Receiver>>> MakeReceivers(const config::Config& config,
                                                                     const std::string& store_id) {
  const notify::Sender sender{config.name, store_id, config.public_url, config.kafka.connection};
  std::vector<std::unique_ptr<notify::Receiver>> receivers;
  for (const notify::ReceiverOptions& options : config.receivers) {
    ASSIGN_OR_RETURN(receivers.emplace_back(), notify::MakeReceiver(options, sender));
  }
  return receivers;
}

Status Run(const config::Config& config, const Companion& companion) {
  RETURN_IF_ERROR(config::CheckWiring(config));
  runtime::StartLogging(config.json_logs);
  runtime::CatchStopSignals();
  const std::string source = config.kafka.kafka_topic.empty()
                                 ? "the embedded log"
                                 : "the Kafka topic " + config.kafka.kafka_topic;
  ASSIGN_OR_RETURN(const auto store,
                   store::Store::Open(config.data_dir, source, config.store_bytes()));
  ASSIGN_OR_RETURN(auto server, api::Server::Listen(config.server));
  ASSIGN_OR_RETURN(auto receivers, MakeReceivers(config, store->id()));

  runtime::Workers workers(config.threads);
  api::Metrics metrics;
  engine::EngineOptions options = config.engine;
  options.parallel_for = workers.ParallelFor();
  options.around_slice = [&metrics](const auto& learn) {
    const auto start = Steady::now();
    learn();
    metrics.ObserveSlice(Steady::now() - start);
  };
  ASSIGN_OR_RETURN(runtime::Recovered recovered, runtime::Recover(options, *store));
  runtime::Service service(config, *store, std::move(recovered), workers, metrics);
  RETURN_IF_ERROR(service.Start(std::move(receivers)));

  metrics.CountFrom(service.mailbox().Current()->snapshot().counts);
  server->Start(api::MakeHandler(config.access, service.mailbox(), metrics));
  spdlog::info("reading {}, and listening on {}", source, server->url());
  const std::jthread backups = runtime::AnswerBackups(config.data_dir, *store);
  const std::jthread beside([&](const std::stop_token& stop) {
    if (companion) companion(service.mailbox(), stop);
  });
  Status status = service.Run();
  server.reset();
  if (status.ok()) spdlog::info("stopped, with all state saved");
  return status;
}

void SendDemoPosts(api::Backend& backend, const std::stop_token& stop) {
  spdlog::info("the feed is invented; a story breaks in a few seconds, and then one a minute");
  feed::DemoPosts posts(WallTime());
  for (; !stop.stop_requested(); std::this_thread::sleep_for(200ms)) {
    std::vector<codec::LogChunk> chunks;
    RawBatch raw;
    const std::vector<std::string> due = posts.Until(WallTime());
    for (const std::string& post : due) {
      raw.Append({}, std::nullopt, post);
      if (raw.full() || &post == &due.back())
        chunks.push_back(
            codec::PackForLog(ingest::Decode(std::exchange(raw, {}), {}, ingest::Stage::kChecked)));
    }
    if (const Status sent = backend.Append(std::move(chunks)); !sent.ok())
      spdlog::warn("{}", sent.error().message);
  }
}

Status Demo(config::Config config, const Arguments& arguments) {
  // Invented posts must never reach the data of a real service, so only the flag names a data_dir.
  Scratch scratch;
  if (!arguments.Has("--data-dir")) {
    ASSIGN_OR_RETURN(config.data_dir, scratch.NewPath());
  }
  config.kafka.kafka_topic.clear();
  config.dead_letter_topic.clear();
  // Nor may invented alerts reach its receivers, or pass for its own.
  if (!arguments.Has("--name")) config.name = "demo";
  if (!arguments.Has("--config")) {
    config.receivers.clear();
    for (Watch& watch : config.rules.watches) watch.receivers.clear();
  }
  config.kafka.connection.brokers.clear();
  return Run(config, SendDemoPosts);
}

Status CheckConfig(const config::Config& config, const Arguments& /*arguments*/) {
  RETURN_IF_ERROR(config::CheckWiring(config));
  RETURN_IF_ERROR(api::CheckTls(config.server));
  RETURN_IF_ERROR(engine::Engine::Create(config.engine));
  // With no brokers, a client connects to nothing.
  RETURN_IF_ERROR(clients::KafkaClient::Create(RD_KAFKA_CONSUMER,
                                               {.properties = config.kafka.connection.properties,
                                                .token_file = config.kafka.connection.token_file},
                                               {}));
  RETURN_IF_ERROR(MakeReceivers(config, ""));
  fmt::print("The configuration is sound.\n");
  return {};
}

}  // namespace

Command ServeCommand() {
  return {"serve",
          "Run the service, on a Kafka topic or on posts sent to POST /v1/posts.",
          config::kAllScopes,
          {},
          [](const config::Config& config, const Arguments&) { return Run(config, nullptr); }};
}

Command DemoCommand() {
  return {"demo",
          "Run the service on an invented feed in which stories break.",
          config::kLearning | config::kHttp | config::kService | config::kData,
          {},
          Demo};
}

Command CheckConfigCommand() {
  return {"check-config",
          "Check the settings that serve would run with.",
          config::kAllScopes,
          {},
          CheckConfig};
}

}  // namespace groundswell::cli
