#pragma once
#include <map>
#include <optional>

#include "core/journal.h"
#include "engine/rule_set.h"

namespace groundswell::proto {
class Engine;
}

namespace groundswell::engine {

// The rules in effect, and those that wait for their slice. Edits for one slice take effect as one,
// so a watch that is deleted and put back before then keeps its baseline.
class RuleBook {
 public:
  // Requires edits in order of their slices.
  void Schedule(const ScheduledEdit& scheduled);

  // If rules wait for this slice or an earlier one, puts the first of them in effect and returns
  // those that they replace.
  std::optional<RuleSet> AdvanceTo(SliceId slice);

  [[nodiscard]] const RuleSet& in_effect() const { return in_effect_; }
  [[nodiscard]] const RuleSet& latest() const {
    return scheduled_.empty() ? in_effect_ : scheduled_.rbegin()->second;
  }

  void Save(proto::Engine& out) const;
  void Restore(const proto::Engine& saved);

 private:
  RuleSet in_effect_;
  std::map<SliceId, RuleSet> scheduled_;
};

}  // namespace groundswell::engine
