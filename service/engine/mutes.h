#pragma once
#include <absl/container/flat_hash_set.h>

#include <span>
#include <string>
#include <string_view>

#include "core/alert.h"
#include "core/rules.h"
#include "core/snapshot.h"

namespace groundswell::engine {

// Knows what is muted, and takes it out of what is about to be shown. Since that is done at the
// time of showing, a mute also covers what was stored before it. Immutable.
class Mutes {
 public:
  Mutes() = default;
  explicit Mutes(std::span<const Mute> mutes);

  [[nodiscard]] const absl::flat_hash_set<TermHash>& terms() const { return terms_; }
  // An author is named by id or by handle, in any case, with or without the '@'.
  [[nodiscard]] bool CoversAuthor(std::string_view author, std::string_view handle) const;
  [[nodiscard]] bool CoversWordOf(std::string_view text) const;

  // Both drop muted terms and the posts of muted authors, and write "***" for a muted word in a
  // post. A label that has one is replaced by the first terms that remain.
  void Apply(AlertEvent& event) const;
  void Apply(TopicView& topic) const;

 private:
  void Apply(std::vector<Example>& posts) const;
  void Relabel(std::string& label, std::span<const std::string> terms) const;

  absl::flat_hash_set<TermHash> terms_;
  absl::flat_hash_set<std::string> authors_;
};

}  // namespace groundswell::engine
