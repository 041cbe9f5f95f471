#pragma once
#include "engine/learner.h"
#include "engine/question.h"

namespace groundswell::engine {

// Requires a model that is running.
Search::Answer AnswerSearch(const Search& search, const Learner& learner, const text::Mutes& mutes);

}  // namespace groundswell::engine
