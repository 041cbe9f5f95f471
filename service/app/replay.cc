// The `replay` command. It reaches no receiver and no data_dir.

#include <spdlog/spdlog.h>

#include <cstring>
#include <fstream>
#include <iostream>

#include "api/access.h"
#include "api/api.h"
#include "api/server.h"
#include "app/command.h"
#include "app/desk.h"
#include "app/file_run.h"
#include "app/logging.h"
#include "app/report.h"
#include "app/settings.h"
#include "app/signals.h"
#include "engine/mutes.h"
#include "formats/json_writer.h"
#include "store/store.h"

namespace groundswell::app {
namespace {

namespace fs = std::filesystem;

struct ReplayOptions {
  std::vector<std::string> files;
  std::string alerts;
  std::string assignments;
  bool serve = false;
};

Error CannotWrite(std::string_view flag, std::string_view path) {
  return {Code::kUnavailable,
          fmt::format("{}: cannot write {}: {}", flag, path, std::strerror(errno))};
}

// Refuses early what would fail, or destroy an input, only at the end of a long run.
Status CheckOutput(std::string_view flag, const std::string& path, const ReplayOptions& options) {
  if (path.empty() || path == "-") return {};
  for (const std::string& input : options.files) {
    if (std::error_code missing; fs::equivalent(path, input, missing)) {
      return Error{Code::kInvalidConfig, fmt::format("{}: {} is also an input", flag, path)};
    }
  }
  if (std::error_code missing; fs::is_fifo(path, missing)) return {};
  return std::ofstream(path, std::ios::app) ? Status() : CannotWrite(flag, path);
}

Status WriteOutput(std::string_view flag, const std::string& path,
                   const std::function<void(std::ostream&)>& write) {
  if (path.empty()) return {};
  std::ofstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::ostream& out = path == "-" ? std::cout : file;
  write(out);
  return out.flush() ? Status() : CannotWrite(flag, path);
}

// Keeps the alert events, the assignments in a scratch file, and for --serve all else in a store.
class Collector : public RunObserver {
 public:
  Collector(const Config& config, const ReplayOptions& options, Scratch& scratch)
      : config_(config), options_(options), scratch_(scratch) {}

  Status Begin(engine::Engine& engine) override {
    events.clear();
    if (options_.serve) {
      ASSIGN_OR_RETURN(const fs::path directory, scratch_.NewPath());
      ASSIGN_OR_RETURN(store, store::Store::Open(directory, "files", config_.store_bytes()));
    }
    if (options_.assignments.empty()) return {};
    ASSIGN_OR_RETURN(const fs::path path, scratch_.NewPath());
    assignments = std::fstream(path, std::ios::in | std::ios::out | std::ios::trunc);
    engine.learner().SetAssignmentSink([this](const Record& record, auto, auto topics) {
      assignments << formats::Serialise(
                         {{"id", record.post.id}, {"topic", formats::ToJson(topics.front())}})
                  << '\n';
    });
    return {};
  }

  Status Observe(Changes changes) override {
    events.insert(events.end(), changes.events.begin(), changes.events.end());
    if (assignments.bad()) return CannotWrite("--assignments", "a temporary file");
    return store ? store->Commit(changes, Time{}, store::Sync::kLater) : Status();
  }

  std::vector<AlertEvent> events;
  std::fstream assignments;
  std::unique_ptr<store::Store> store;

 private:
  const Config& config_;
  const ReplayOptions& options_;
  Scratch& scratch_;
};

// An event shows what the API would show of it at the end of the files.
void HideErasedAndMuted(const engine::Engine& engine, std::vector<AlertEvent>& events) {
  const engine::Mutes mutes(engine.rules().mutes);
  for (AlertEvent& event : events) {
    for (Example& post : event.posts) {
      if (engine.learner().texts().IsHidden(post)) post.Blank();
    }
    mutes.Apply(event);
  }
}

// Until SIGINT or SIGTERM.
void ServeFinished(const Config& config, std::unique_ptr<api::Server> server,
                   const engine::Engine& engine, const store::Store& store) {
  StartLogging(config.json_logs);
  Desk desk(engine, store, config.input);
  desk.Publish(engine.TakeSnapshot());
  desk.Publish(ServiceState{.name = config.name,
                            .source = "files",
                            .memory_budget = config.engine.memory_budget,
                            .ready = true});
  api::Metrics metrics;
  server->Start(api::MakeHandler(config.access, desk, metrics));
  spdlog::info("listening on {}; Ctrl-C ends it", server->url());
  for (; !StopRequested(); desk.Wait(std::chrono::milliseconds(100))) desk.RunJobs();
  desk.Close();
  server.reset();
}

Status Replay(Config config, const Arguments& arguments) {
  const ReplayOptions options{arguments.All("FILE"), arguments.One("--alerts"),
                              arguments.One("--assignments"), arguments.Has("--serve")};
  config.engine.history = options.serve;
  Scratch scratch;
  CatchStopSignals();
  ASSIGN_OR_RETURN(const auto files, scratch.Rereadable(options.files));
  RETURN_IF_ERROR(CheckOutput("--alerts", options.alerts, options));
  RETURN_IF_ERROR(CheckOutput("--assignments", options.assignments, options));
  if (std::error_code missing; options.alerts != "-" &&
                               fs::is_regular_file(options.alerts, missing) &&
                               fs::equivalent(options.alerts, options.assignments, missing)) {
    return Error{Code::kInvalidConfig, "--alerts and --assignments name the same file"};
  }
  std::unique_ptr<api::Server> server;
  if (options.serve) {
    RETURN_IF_ERROR(api::CheckExposure(config.server, config.access));
    ASSIGN_OR_RETURN(server, api::Server::Listen(config.server));
  }
  Workers workers(config.threads);
  Collector collector(config, options, scratch);
  ASSIGN_OR_RETURN(const FileRun run, RunFiles(config, files, workers, scratch, collector));

  HideErasedAndMuted(*run.engine, collector.events);
  RETURN_IF_ERROR(WriteOutput("--alerts", options.alerts, [&](std::ostream& out) {
    for (const AlertEvent& event : collector.events)
      out << formats::Serialise(formats::ToJson(event)) << '\n';
  }));
  RETURN_IF_ERROR(WriteOutput("--assignments", options.assignments, [&](std::ostream& out) {
    out << collector.assignments.seekg(0).rdbuf();
  }));
  const Snapshot snapshot = WithoutMuted(run.engine->TakeSnapshot()).snapshot;
  const bool output_taken = options.alerts == "-" || options.assignments == "-";
  (output_taken ? std::cerr : std::cout)
      << Report(snapshot, collector.events, run.rejections) << std::flush;
  if (options.serve) ServeFinished(config, std::move(server), *run.engine, *collector.store);
  return {};
}

}  // namespace

Command ReplayCommand() {
  return {
      "replay",
      "Run over files at full speed, and print topics and alerts.",
      kLearning | kInput | kFiles | kHttp,
      {{"FILE", "", "Files of posts, in any order; - is standard input.", /*many=*/true},
       {"--alerts", "OUT", "Write every alert event here as JSON Lines; - is standard output."},
       {"--assignments", "OUT", "Write each post's topic in the first model here as JSON Lines."},
       {"--serve", "", "Then keep the result up for the API and the dashboard."}},
      Replay};
}

}  // namespace groundswell::app
