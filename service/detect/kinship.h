#pragma once
#include <span>
#include <vector>

#include "detect/features.h"
#include "detect/stories.h"

namespace groundswell::detect {

// The open story of which a candidate is a development, or kNoTopic.
TopicId ClosestStory(const Stories& stories, const Portrait& portrait, const Scene& scene);

// The terms that most posts of a development have, and that its story has not been told by.
std::vector<TermId> NewTerms(const Stories& stories, TopicId story, std::span<const CoreClue> core);

}  // namespace groundswell::detect
