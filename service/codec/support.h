#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include "core/alert.h"
#include "core/snapshot.h"

namespace groundswell::codec {

// The label of something with no wording left.
inline constexpr std::string_view kWithdrawn = "(withdrawn)";

// What some posts say, so that wording which none of them has can be taken out.
class Support {
 public:
  void Add(std::span<const Example> posts);

  // Whether one of them has these words in a row, in any of their forms.
  [[nodiscard]] bool Has(std::string_view words) const;
  // Each phrase of the label that none has is replaced by those of its words that are in `terms`.
  [[nodiscard]] std::string Reword(std::string_view label,
                                   std::span<const std::string> terms) const;

 private:
  std::vector<std::vector<Clue>> posts_;
};

// If a post that it was worded from is blank or edited, leaves only what the others support.
void DropUnsupported(AlertEvent& event);
// Takes out the terms for which `goes` is true, and the phrases of the label that no example has.
void DropTerms(TopicView& topic, const std::function<bool(const std::string&)>& goes);

inline bool HasChanged(const Example& post) { return post.text.empty() || post.edited; }

}  // namespace groundswell::codec
