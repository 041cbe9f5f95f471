#include "detect/detector.h"

#include <fmt/format.h>

#include "detect/bursts/burst_detector.h"
#include "proto/bursts.pb.h"

namespace groundswell::detect {
namespace bursts {

BurstDetector::BurstDetector(const DetectorOptions& options, const DetectorContext& context)
    : context_(context),
      limits_(options.memory_bytes),
      window_(limits_.window_posts),
      baseline_(limits_.terms, context.vocabulary),
      verdicts_(limits_.verdicts) {
  if (options.watch) volume_.emplace(limits_.story_posts);
}

std::string BurstDetector::Save() const {
  proto::Bursts saved;
  saved.set_now(ToMillis(now_));
  window_.Save(*saved.mutable_window());
  baseline_.Save(*saved.mutable_baseline());
  rhythm_.Save(*saved.mutable_rhythm());
  for (const Story& story : stories_) story.Save(*saved.add_stories());
  if (volume_) volume_->Save(*saved.mutable_volume());
  verdicts_.Save(*saved.mutable_verdicts());
  for (const std::uint32_t author : flood_gate_.Authors()) saved.add_latest_authors(author);
  saved.set_complete(true);
  return saved.SerializeAsString();
}

// State from a larger budget is carried over: each table sheds its excess by its own eviction rule.
Status BurstDetector::Restore(std::string_view bytes) {
  const std::size_t term_ids = context_.vocabulary.capacity();
  proto::Bursts saved;
  bool whole = saved.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) &&
               saved.complete() && window_.Restore(saved.window(), term_ids) &&
               baseline_.Restore(saved.baseline(), term_ids) && rhythm_.Restore(saved.rhythm()) &&
               verdicts_.Restore(saved.verdicts()) &&
               (!volume_ || volume_->Restore(saved.volume(), term_ids));
  for (const proto::BurstStory& story : saved.stories()) {
    whole = whole && stories_.emplace_back(TopicId{story.topic()}, story.silent(), limits_)
                         .Restore(story, term_ids);
  }
  if (!whole) return Error{Code::kDamaged, "the stored state of the bursts model is damaged"};
  for (const std::uint32_t author : saved.latest_authors()) flood_gate_.Admits({author});
  now_ = FromMillis(saved.now());
  return {};
}

}  // namespace bursts

Result<std::unique_ptr<Detector>> CreateDetector(const DetectorOptions& options,
                                                 const DetectorContext& context) {
  if (options.memory_bytes < bursts::Limits::kMinBytes) {
    return Error{Code::kInvalidConfig,
                 fmt::format("the bursts model needs {} KiB and has {} KiB; raise memory_budget",
                             bursts::Limits::kMinBytes >> 10, options.memory_bytes >> 10)};
  }
  return std::unique_ptr<Detector>(std::make_unique<bursts::BurstDetector>(options, context));
}

}  // namespace groundswell::detect
