#pragma once
#include <span>
#include <vector>

#include "core/topic.h"
#include "detect/bursts/baseline.h"
#include "detect/bursts/window.h"

namespace groundswell::detect::bursts {

// A post that counts towards a story.
struct Member {
  Source source;
  PostIndex at = 0;
  std::uint32_t posts = 1;  // Itself, and those that its author added right after it.
  std::vector<TermId> terms;
};

// What a few dozen posts are about, for a reader.
struct Portrait {
  std::vector<WeightedTerm> terms;  // Most telling first. The weights add up to 1 or less.
  std::vector<PostSeq> typical;     // Most typical first.
};

// The terms in `lead` that the posts hold come first, whatever their weight.
Portrait Portray(std::span<const Member* const> members, const Baseline& baseline,
                 std::span<const TermId> lead = {});

// The term that would head the portrait of these posts. Requires one of them to have a term.
TermId LeadingTerm(std::span<const PostIndex> posts, const Window& window,
                   const Baseline& baseline);

}  // namespace groundswell::detect::bursts
