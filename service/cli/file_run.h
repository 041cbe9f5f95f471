#pragma once
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/scratch.h"
#include "config/config.h"
#include "engine/engine.h"
#include "feed/file_feed.h"
#include "runtime/workers.h"

namespace groundswell::cli {

// Gets what one run of the engine finds.
class RunObserver {
 public:
  virtual ~RunObserver() = default;
  // Comes again if the files turn out not to be in order of time. Whatever was
  // observed before is then void.
  virtual Status Begin() = 0;
  virtual Status Observe(Changes changes) = 0;
};

struct FileRun {
  std::unique_ptr<engine::Engine> engine;  // With every slice sealed.
  std::vector<std::string> rejections;     // As ReadingNotes gives them.
};

// Runs the engine over files as if they were sorted by time. Files that are in order, give or take
// the allowed delay, are read once; others are sorted on disk. Fails, with the cause, if they hold
// no usable post.
Result<FileRun> RunFiles(const config::Config& config, const std::vector<feed::InputFile>& files,
                         runtime::Workers& workers, Scratch& scratch, RunObserver& observer);

}  // namespace groundswell::cli
