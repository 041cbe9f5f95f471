// How a Learner is made, saved and restored.
#include <algorithm>

#include "codec/stored.h"
#include "detect/scorer.h"
#include "engine/learner.h"
#include "engine/stored_keys.h"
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

Learner::Learner(const EngineOptions& options, const Caps& caps, text::Vocabulary vocabulary,
                 std::shared_ptr<const detect::Scorer> scorer)
    : history_(options.history),
      assignments_(options.assignments),
      scorer_(std::move(scorer)),
      lanes_(options.memory_budget),
      vocabulary_(std::move(vocabulary)),
      texts_(caps.erasures, caps.text_bytes),
      recent_posts_(options.models, caps.searched_posts),
      admission_(caps.recent_ids, texts_),
      alerter_(describer_, ContextOf(Lanes::kOfWatches), caps.watch_bytes, options.history) {}

Result<std::unique_ptr<Learner>> Learner::Create(const EngineOptions& options, const Caps& caps,
                                                 const Checkpoint* checkpoint) {
  ASSIGN_OR_RETURN(text::Vocabulary vocabulary, MakeVocabulary(options, caps));
  std::shared_ptr<const detect::Scorer> scorer;
  if (!options.scorer.empty()) {
    ASSIGN_OR_RETURN(scorer, detect::Scorer::Parse(options.scorer));
  }
  auto learner = std::make_unique<Learner>(options, caps, std::move(vocabulary), std::move(scorer));
  if (checkpoint != nullptr) {
    RETURN_IF_ERROR(learner->lanes_.Restore(PartOf(*checkpoint, "models")));
    RETURN_IF_ERROR(learner->vocabulary_.Restore(PartOf(*checkpoint, "vocabulary")));
  }
  ASSIGN_OR_RETURN(learner->models_,
                   ModelSet::Create(options, caps, checkpoint,
                                    learner->ContextOf(Lanes::kOfDetector), learner->lanes_));
  return learner;
}

detect::DetectorContext Learner::ContextOf(std::uint64_t lane) {
  return {vocabulary_, lanes_.ids(lane),
          [this](PostSeq seq, PostKey post, AuthorKey author) {
            return texts_.IsGone(seq, post, author);
          },
          scorer_};
}

FrozenState Learner::Freeze(proto::Engine& out) const {
  Write(counts_, *out.mutable_counts());
  out.set_cleared(!needs_clearing_);
  if (time_) out.set_time(ToMillis(*time_));
  alerter_.book().Save(*out.mutable_alerts());

  FrozenState state;
  state.Add("models", lanes_.Save());
  models_->Save(state);
  state.AddLater("ids", [ids = admission_.recent_ids().queue()] {
    proto::RecentKeys saved;
    SaveKeys(ids, saved);
    return saved.SerializeAsString();
  });
  state.AddLater("texts", [texts = texts_] { return texts.Save(); });
  state.AddLater("assignments", SaverOf<proto::RecentPosts>(recent_posts_));
  state.AddLater("watches", alerter_.watches().Freeze());
  return state;
}

Status Learner::Restore(const Checkpoint& checkpoint, const proto::Engine& saved,
                        const RuleSet& rules) {
  proto::RecentKeys ids;
  proto::PostTexts texts;
  proto::RecentPosts assignments;
  if (!codec::Parse(PartOf(checkpoint, "ids"), ids) ||
      !codec::Parse(PartOf(checkpoint, "texts"), texts) ||
      !codec::Parse(PartOf(checkpoint, "assignments"), assignments)) {
    return Error{Code::kDamaged, "the stored recent posts are damaged"};
  }
  admission_.Restore(KeysOf(ids));
  RETURN_IF_ERROR(texts_.Restore(texts));
  RETURN_IF_ERROR(recent_posts_.Restore(assignments));
  RETURN_IF_ERROR(alerter_.Restore(PartOf(checkpoint, "watches"),
                                   models_->detector() == nullptr ? nullptr : &saved.alerts()));
  needs_clearing_ = history_ && !saved.cleared();
  counts_ = Read(saved.counts());
  time_ = codec::TimeIf(saved.has_time(), saved.time());
  Changes none;  // With no rules before these, no alert ends.
  ChangeRules({}, rules, none);
  return {};
}

}  // namespace groundswell::engine
