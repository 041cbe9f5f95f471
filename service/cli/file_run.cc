#include "cli/file_run.h"

#include "cli/progress_bar.h"
#include "cli/reading_notes.h"
#include "ingest/decoder.h"
#include "runtime/signals.h"
#include "store/spool.h"

namespace groundswell::cli {
namespace {

using Job = std::function<RecordBatch()>;
// Gives the next batch's decoding, or null at the end.
using Source = std::function<Result<Job>()>;
// Returns false to stop early.
using Consumer = std::function<Result<bool>(const runtime::Workers::Batch&)>;

class Runner {
 public:
  Runner(const config::Config& config, const std::vector<feed::InputFile>& files,
         runtime::Workers& workers, RunObserver& observer)
      : config_(config), files_(files), workers_(workers), observer_(observer) {}

  // False if the files are not in order.
  Result<bool> RunAsGiven() {
    RETURN_IF_ERROR(Begin());
    RETURN_IF_ERROR(
        ReadFiles("reading", [this](const runtime::Workers::Batch& batch) -> Result<bool> {
          RETURN_IF_ERROR(Apply(engine::Records{batch}));
          return !run_.engine->TakeProgress().saw_disorder;
        }));
    return !run_.engine->TakeProgress().saw_disorder;
  }

  Status RunSorted(Scratch& scratch) {
    RETURN_IF_ERROR(Begin());
    ASSIGN_OR_RETURN(const auto directory, scratch.NewPath());
    ASSIGN_OR_RETURN(auto spool, store::Spool::Create(directory, 2 * config_.store_bytes()));
    RETURN_IF_ERROR(
        ReadFiles("sorting", [&spool](const runtime::Workers::Batch& batch) -> Result<bool> {
          RETURN_IF_ERROR(spool.Add(*batch));
          return true;
        }));
    const Source source = [&]() -> Result<Job> {
      bar_.Show("reading", spool.progress());
      ASSIGN_OR_RETURN(auto records, spool.Take());
      if (records.empty()) return Job();
      return [records = std::move(records)] { return store::Spool::Decode(records); };
    };
    return Pump(source, [this](const runtime::Workers::Batch& batch) -> Result<bool> {
      RETURN_IF_ERROR(Apply(engine::Records{batch}));
      return true;
    });
  }

  Result<FileRun> Finish() && {
    RETURN_IF_ERROR(Apply(engine::EndOfLog()));
    RETURN_IF_ERROR(Apply(engine::ClearErased()));
    RETURN_IF_ERROR(CheckUsable(run_.engine->TakeProgress().counts, run_.rejections));
    return std::move(run_);
  }

 private:
  Status Begin() {
    run_ = {};
    engine::EngineOptions options = config_.engine;
    options.parallel_for = workers_.ParallelFor();
    ASSIGN_OR_RETURN(run_.engine, engine::Engine::Create(options));
    RETURN_IF_ERROR(observer_.Begin());
    RETURN_IF_ERROR(Apply(Seek()));
    return Apply(ReplaceRules{config_.rules});
  }

  Status Apply(const engine::Input& input) { return observer_.Observe(run_.engine->Apply(input)); }

  Status ReadFiles(std::string_view doing, const Consumer& consume) {
    feed::FileFeed feed(files_, config_.input, config_.engine.memory_budget);
    ReadingNotes notes(feed);
    const Source source = [&]() -> Result<Job> {
      bar_.Show(doing, feed.progress());
      ASSIGN_OR_RETURN(auto raw, feed.Next());
      if (!raw) return Job();
      return [this, raw = *std::move(raw)]() mutable {
        return ingest::Decode(std::move(raw), config_.input);
      };
    };
    RETURN_IF_ERROR(Pump(source, [&](const runtime::Workers::Batch& batch) {
      notes.Add(*batch);
      return consume(batch);
    }));
    run_.rejections = notes.Lines();
    return {};
  }

  Status Pump(const Source& source, const Consumer& consume) {
    bool more = true;
    bool wanted = true;
    while (true) {
      if (runtime::StopRequested()) return Error{Code::kUnavailable, "interrupted"};
      while (more && wanted && !workers_.full()) {
        ASSIGN_OR_RETURN(Job job, source());
        more = job != nullptr;
        if (more) workers_.Submit(std::move(job));
      }
      if (workers_.empty()) return {};
      const runtime::Workers::Batch batch = workers_.Take();
      if (wanted) {
        ASSIGN_OR_RETURN(wanted, consume(batch));
      }
    }
  }

  const config::Config& config_;
  const std::vector<feed::InputFile>& files_;
  runtime::Workers& workers_;
  RunObserver& observer_;
  ProgressBar bar_;
  FileRun run_;
};

}  // namespace

Result<FileRun> RunFiles(const config::Config& config, const std::vector<feed::InputFile>& files,
                         runtime::Workers& workers, Scratch& scratch, RunObserver& observer) {
  Runner runner(config, files, workers, observer);
  ASSIGN_OR_RETURN(const bool in_order, runner.RunAsGiven());
  if (!in_order) RETURN_IF_ERROR(runner.RunSorted(scratch));
  return std::move(runner).Finish();
}

}  // namespace groundswell::cli
