#include "detect/burst_detector.h"

#include <fmt/format.h>

#include "codec/stored.h"
#include "detect/columns.h"
#include "detect/format_1.h"

namespace groundswell::detect {

BurstDetector::BurstDetector(const DetectorOptions& options, const DetectorContext& context)
    : context_(context),
      limits_(options.memory_bytes),
      reports_candidates_(options.candidates),
      window_(limits_.window_bytes),
      baseline_(limits_.clues),
      habits_(limits_.author_cells),
      stories_(limits_) {
  if (!context_.scorer) context_.scorer = Scorer::BuiltIn();
  if (options.watch) volume_.emplace();
}

void BurstDetector::SetMemory(std::size_t bytes) {
  limits_ = Limits(bytes);
  Shed();
}

void BurstDetector::Shed() {
  window_.SetCapacity(limits_.window_bytes);
  baseline_.SetCapacity(limits_.clues, window_.newest());
  habits_.SetCapacity(limits_.author_cells);
  stories_.SetLimits(limits_);
  starters_.Trim(limits_.author_cells / 8, now_);
  verdicts_.Trim(limits_.verdicts);
}

std::string BurstDetector::Save() const {
  proto::Detector saved;
  saved.set_now(ToMillis(now_));
  saved.set_effort(effort_.recent);
  window_.Save(*saved.mutable_window());
  baseline_.Save(*saved.mutable_baseline());
  habits_.Save(*saved.mutable_habits());
  rhythm_.Save(*saved.mutable_rhythm());
  stories_.Save(*saved.mutable_stories());
  starters_.Save(*saved.mutable_starters());
  if (volume_) volume_->Save(*saved.mutable_volume());
  verdicts_.Save(*saved.mutable_verdicts());
  for (const PostSeq post : promising_) saved.add_promising(post.value);
  saved.set_complete(true);
  return saved.SerializeAsString();
}

Status BurstDetector::Restore(std::string_view bytes) {
  proto::Detector saved;
  const bool parsed = codec::Parse(bytes, saved) &&
                      (saved.complete() || FromFormat1(bytes, context_.vocabulary, saved));
  if (!parsed || !Restore(saved))
    return Error{Code::kDamaged, "the stored state of the detector is damaged"};
  Shed();
  return {};
}

bool BurstDetector::Restore(const proto::Detector& saved) {
  const std::size_t term_ids = context_.vocabulary.capacity();
  now_ = FromMillis(saved.now());
  effort_.recent = saved.effort();
  for (const std::uint64_t post : saved.promising()) promising_.push_back({post});
  return window_.Restore(saved.window()) && baseline_.Restore(saved.baseline()) &&
         (!saved.has_habits() || habits_.Restore(saved.habits())) &&
         rhythm_.Restore(saved.rhythm()) && stories_.Restore(saved.stories(), term_ids) &&
         starters_.Restore(saved.starters()) && verdicts_.Restore(saved.verdicts()) &&
         (!volume_ || volume_->Restore(saved.volume(), term_ids));
}

Result<std::unique_ptr<Detector>> CreateDetector(const DetectorOptions& options,
                                                 const DetectorContext& context) {
  if (options.memory_bytes < Limits::kMinBytes) {
    return Error{Code::kInvalidConfig,
                 fmt::format("the detector needs {} KiB and has {} KiB; raise memory_budget",
                             Limits::kMinBytes >> 10, options.memory_bytes >> 10)};
  }
  return std::unique_ptr<Detector>(std::make_unique<BurstDetector>(options, context));
}

}  // namespace groundswell::detect
