// The `replay` command. It reaches no receiver and no data_dir.

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <array>
#include <cstring>
#include <fstream>
#include <iostream>
#include <map>

#include "api/access.h"
#include "api/api.h"
#include "api/server.h"
#include "cli/command.h"
#include "cli/file_run.h"
#include "cli/report.h"
#include "codec/json.h"
#include "codec/redactor.h"
#include "config/settings.h"
#include "engine/catalogue.h"
#include "runtime/logging.h"
#include "runtime/mailbox.h"
#include "runtime/signals.h"
#include "store/store.h"

namespace groundswell::cli {
namespace {

namespace fs = std::filesystem;

struct ReplayOptions {
  std::vector<std::string> files;
  std::string alerts;
  std::string assignments;
  std::string candidates;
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
  Collector(const config::Config& config, const ReplayOptions& options, Scratch& scratch)
      : config_(config), options_(options), scratch_(scratch) {}

  Status Begin() override {
    events.clear();
    if (!options_.candidates.empty()) {
      candidates_ = std::ofstream(options_.candidates, std::ios::binary);
      candidates_ << fmt::format("time\tposts\ttold\t{}\n",
                                 fmt::join(engine::FeatureNames(), "\t"));
    }
    if (options_.serve) {
      ASSIGN_OR_RETURN(const fs::path directory, scratch_.NewPath());
      ASSIGN_OR_RETURN(store, store::Store::Open(directory, "files", config_.store_bytes()));
    }
    if (options_.assignments.empty()) return {};
    ASSIGN_OR_RETURN(const fs::path path, scratch_.NewPath());
    assignments = std::fstream(path, std::ios::in | std::ios::out | std::ios::trunc);
    return {};
  }

  Status Observe(Changes changes) override {
    events.insert(events.end(), changes.events.begin(), changes.events.end());
    for (std::size_t i = 0; i < changes.assignments.size(); ++i) {
      const Assignment each = changes.assignments[i];
      assignments << codec::Serialise({{"id", each.id}, {"topic", codec::ToJson(each.topic)}})
                  << '\n';
    }
    for (const CandidateRow& row : changes.candidates) {
      candidates_ << fmt::format("{}\t{}\t{:d}\t{}\n", ToMillis(row.time),
                                 codec::Serialise(codec::ToJson(row.posts)), row.told,
                                 fmt::join(row.features, "\t"));
    }
    if (!options_.candidates.empty() && !candidates_.flush())
      return CannotWrite("--candidates", options_.candidates);
    if (assignments.bad()) return CannotWrite("--assignments", "a temporary file");
    return store ? store->Commit(changes, Time{}, store::Sync::kLater) : Status();
  }

  std::vector<AlertEvent> events;
  std::fstream assignments;
  std::unique_ptr<store::Store> store;

 private:
  const config::Config& config_;
  const ReplayOptions& options_;
  Scratch& scratch_;
  std::ofstream candidates_;
};

// As the store gives them: each with the posts of its firing, and of the event before it.
void AddSources(std::vector<AlertEvent>& events) {
  std::map<AlertId, std::array<const AlertEvent*, 2>> earlier;
  for (AlertEvent& event : events) {
    const auto [entry, is_new] =
        earlier.try_emplace(event.id, std::array<const AlertEvent*, 2>{&event, &event});
    if (is_new) continue;
    for (const AlertEvent* const source : entry->second)
      event.sources.insert(event.sources.end(), source->posts.begin(), source->posts.end());
    entry->second.back() = &event;
  }
}

// For what the API would show at the end of the files.
codec::Redactor RedactorOf(const engine::Engine& engine) {
  return codec::Redactor(engine.rules().muted(), [&engine](const Example& post) {
    return std::get<bool>(engine.Query(engine::IsErased{post.provenance()}).value());
  });
}

// Until SIGINT or SIGTERM.
void ServeFinished(const config::Config& config, std::unique_ptr<api::Server> server,
                   const engine::Engine& engine, const store::Store& store) {
  runtime::StartLogging(config.json_logs);
  runtime::Mailbox mailbox(engine, store, config.input);
  mailbox.PublishState({.name = config.name,
                        .source = "files",
                        .memory_budget = config.engine.memory_budget,
                        .ready = true});
  api::Metrics metrics;
  server->Start(api::MakeHandler(config.access, mailbox, metrics));
  spdlog::info("listening on {}; Ctrl-C ends it", server->url());
  for (; !runtime::StopRequested(); mailbox.Wait(std::chrono::milliseconds(100))) mailbox.RunJobs();
  mailbox.Close();
  server.reset();
}

Status Replay(config::Config config, const Arguments& arguments) {
  const ReplayOptions options{arguments.All("FILE"), arguments.One("--alerts"),
                              arguments.One("--assignments"), arguments.One("--candidates"),
                              arguments.Has("--serve")};
  config.engine.history = options.serve;
  config.engine.candidates = !options.candidates.empty();
  config.engine.assignments = !options.assignments.empty();
  Scratch scratch;
  runtime::CatchStopSignals();
  ASSIGN_OR_RETURN(const auto files, scratch.Rereadable(options.files));
  RETURN_IF_ERROR(CheckOutput("--alerts", options.alerts, options));
  RETURN_IF_ERROR(CheckOutput("--assignments", options.assignments, options));
  RETURN_IF_ERROR(CheckOutput("--candidates", options.candidates, options));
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
  runtime::Workers workers(config.threads);
  Collector collector(config, options, scratch);
  ASSIGN_OR_RETURN(const FileRun run, RunFiles(config, files, workers, scratch, collector));

  const codec::Redactor redactor = RedactorOf(*run.engine);
  AddSources(collector.events);
  redactor.Redact(collector.events);
  RETURN_IF_ERROR(WriteOutput("--alerts", options.alerts, [&](std::ostream& out) {
    for (const AlertEvent& event : collector.events)
      out << codec::Serialise(codec::ToJson(event)) << '\n';
  }));
  RETURN_IF_ERROR(WriteOutput("--assignments", options.assignments, [&](std::ostream& out) {
    out << collector.assignments.seekg(0).rdbuf();
  }));
  Snapshot snapshot = run.engine->TakeSnapshot();
  redactor.Redact(snapshot);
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
      config::kLearning | config::kInput | config::kFiles | config::kHttp,
      {{"FILE", "", "Files of posts, in any order; - is standard input.", /*many=*/true},
       {"--alerts", "OUT", "Write every alert event here as JSON Lines; - is standard output."},
       {"--assignments", "OUT", "Write each post's topic in the first model here as JSON Lines."},
       {"--candidates", "OUT",
        "Write each cluster that the detector scores here as TSV, for bench/train."},
       {"--serve", "", "Then keep the result up for the API and the dashboard."}},
      Replay};
}

}  // namespace groundswell::cli
