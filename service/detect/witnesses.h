#pragma once
#include <absl/container/flat_hash_map.h>

#include <deque>
#include <span>

#include "core/slice.h"
#include "detect/window.h"

namespace groundswell::proto {
class Witnesses;
}

namespace groundswell::detect {

// The authors behind an alert: its first three and its latest, each with one post. Beyond the cap
// an author who returns is counted again, and retraction goes by those that are held.
class Witnesses {
 public:
  // False if the author is there already.
  bool Add(const Source& source, std::size_t cap);
  // False if that covers none. Requires erasures in order.
  bool Erase(std::span<const Erasure> erasures);

  [[nodiscard]] const std::deque<Source>& held() const { return held_; }
  [[nodiscard]] std::uint32_t authors() const { return held_.size() + dropped_; }
  // Of the posts of those that it holds.
  [[nodiscard]] double TopAuthorShare() const;

  void Save(proto::Witnesses& saved) const;
  [[nodiscard]] bool Restore(const proto::Witnesses& saved);

 private:
  std::deque<Source> held_;
  absl::flat_hash_map<AuthorKey, std::uint32_t> posts_;
  std::uint32_t dropped_ = 0;
};

// Requires erasures in order.
bool IsErased(const Source& source, std::span<const Erasure> erasures);

}  // namespace groundswell::detect
