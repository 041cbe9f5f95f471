#pragma once
#include "engine/learner.h"
#include "engine/question.h"

namespace groundswell::engine {

// `mutes` are the latest, which may not be in effect yet.
Result<Answer> AnswerQuestion(const Question& question, const Learner& learner,
                              const text::Mutes& mutes);

}  // namespace groundswell::engine
