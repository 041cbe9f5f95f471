#pragma once
#include <memory>
#include <mutex>
#include <string_view>

#include "core/snapshot.h"
#include "engine/rule_set.h"

namespace groundswell::api {

// What the engine last published. Its topics can only be had redacted. Any thread may read it.
class Published {
 public:
  Published(std::shared_ptr<const Snapshot> snapshot, std::shared_ptr<const engine::RuleSet> rules)
      : unredacted_(std::move(snapshot)), rules_(std::move(rules)) {}

  // The first call pays for the redaction, so a run of edits with no reader pays for none.
  [[nodiscard]] const Snapshot& snapshot() const;
  // With the edits that wait for their slice.
  [[nodiscard]] const engine::RuleSet& rules() const { return *rules_; }
  [[nodiscard]] std::uint64_t MatchesOf(std::string_view watch) const;

 private:
  std::shared_ptr<const Snapshot> unredacted_;
  std::shared_ptr<const engine::RuleSet> rules_;
  mutable std::once_flag redacting_;
  mutable Snapshot redacted_;
};

}  // namespace groundswell::api
