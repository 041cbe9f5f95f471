#include <algorithm>

#include "engine/learner.h"
#include "formats/stored.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

void Write(const Counts& counts, proto::Counts& out) {
  out.mutable_fates()->Add(counts.fates.begin(), counts.fates.end());
  out.set_late(counts.late);
  out.set_backfill(counts.backfill);
  out.set_retimed(counts.retimed);
  out.mutable_alert_events()->Add(counts.alert_events.begin(), counts.alert_events.end());
}

Counts Read(const proto::Counts& saved) {
  Counts counts{.late = saved.late(), .backfill = saved.backfill(), .retimed = saved.retimed()};
  const auto copy = [](const auto& from, auto& to) {
    std::copy_n(from.begin(), std::min<std::size_t>(from.size(), to.size()), to.begin());
  };
  copy(saved.fates(), counts.fates);
  copy(saved.alert_events(), counts.alert_events);
  return counts;
}

}  // namespace

Result<std::unique_ptr<Learner>> Learner::Create(const EngineOptions& options, const Caps& caps,
                                                 const Checkpoint* checkpoint,
                                                 const proto::Engine& saved, Changes& changes) {
  ASSIGN_OR_RETURN(auto models, ModelSet::Create(options, caps, checkpoint));
  auto learner = std::make_unique<Learner>(options, caps, std::move(models), changes);
  if (checkpoint != nullptr) RETURN_IF_ERROR(learner->Restore(*checkpoint, saved));
  return learner;
}

FrozenState Learner::Freeze(proto::Engine& out) const {
  Write(counts_, *out.mutable_counts());
  if (time_) out.set_time(ToMillis(*time_));
  formats::Write(rules_, *out.mutable_rules());
  alerts_.Save(*out.mutable_alerts());
  FrozenState state;
  models_->Save(state);
  state.AddLater("ids", SaverOf<proto::RecentKeys>(recent_ids_.queue()));
  state.AddLater("texts", SaverOf<proto::PostTexts>(texts_));
  state.AddLater("assignments", SaverOf<proto::RecentPosts>(recent_posts_));
  state.AddLater("watches", watches_.Freeze());
  return state;
}

Status Learner::Restore(const Checkpoint& checkpoint, const proto::Engine& saved) {
  proto::RecentKeys ids;
  proto::PostTexts texts;
  proto::RecentPosts assignments;
  proto::Watches watches;
  if (!formats::Parse(PartOf(checkpoint, "ids"), ids) ||
      !formats::Parse(PartOf(checkpoint, "texts"), texts) ||
      !formats::Parse(PartOf(checkpoint, "assignments"), assignments) ||
      !formats::Parse(PartOf(checkpoint, "watches"), watches)) {
    return Error{Code::kDamaged, "the stored recent posts or watches are damaged"};
  }
  recent_ids_.Restore(ids);
  RETURN_IF_ERROR(texts_.Restore(texts));
  RETURN_IF_ERROR(recent_posts_.Restore(assignments));
  counts_ = Read(saved.counts());
  time_ = formats::TimeIf(saved.has_time(), saved.time());
  UseRules(formats::Read(saved.rules()));
  alerts_.Restore(saved.alerts());
  RETURN_IF_ERROR(watches_.Restore(watches));
  // With nothing to follow them, Adopt ends the open alerts.
  if (models_->bursts() == nullptr) alerts_ = {};
  return {};
}

}  // namespace groundswell::engine
