#include "engine/rule_book.h"

#include <utility>

#include "codec/stored.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {

void RuleBook::Schedule(const ScheduledEdit& scheduled) {
  scheduled_.try_emplace(scheduled.from, latest()).first->second.Apply(scheduled.edit);
}

std::optional<RuleSet> RuleBook::AdvanceTo(SliceId slice) {
  if (scheduled_.empty() || scheduled_.begin()->first > slice) return std::nullopt;
  return std::exchange(in_effect_, std::move(scheduled_.extract(scheduled_.begin()).mapped()));
}

void RuleBook::Save(proto::Engine& out) const {
  codec::Write(in_effect_.Copy(), *out.mutable_rules());
  for (const auto& [from, rules] : scheduled_)
    codec::Write(ScheduledEdit{from, ReplaceRules{rules.Copy()}}, *out.add_scheduled_rules());
}

void RuleBook::Restore(const proto::Engine& saved) {
  in_effect_.Apply(ReplaceRules{codec::Read(saved.rules())});
  for (const auto& scheduled : saved.scheduled_rules()) Schedule(codec::Read(scheduled));
}

}  // namespace groundswell::engine
