#pragma once
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/config.h"
#include "app/scratch.h"
#include "app/workers.h"
#include "engine/engine.h"
#include "feed/file_feed.h"

namespace groundswell::app {

// Gets what one run of the engine finds.
class RunObserver {
 public:
  virtual ~RunObserver() = default;
  // Comes again, with a new engine, if the files turn out not to be in order of time. Whatever was
  // observed before is then void.
  virtual Status Begin(engine::Engine& engine) = 0;
  virtual Status Observe(Changes changes) = 0;
};

struct FileRun {
  std::unique_ptr<engine::Engine> engine;  // With every slice sealed.
  std::vector<std::string> rejections;     // As ReadingNotes gives them.
};

// Runs the engine over files as if they were sorted by time. Files that are in order, give or take
// the allowed delay, are read once; others are sorted on disk. Fails, with the cause, if they hold
// no usable post.
Result<FileRun> RunFiles(const Config& config, const std::vector<feed::InputFile>& files,
                         Workers& workers, Scratch& scratch, RunObserver& observer);

}  // namespace groundswell::app
