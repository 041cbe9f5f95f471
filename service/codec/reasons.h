#pragma once
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/alert.h"
#include "core/explanation.h"

// An Explanation in plain words.
namespace groundswell::codec {

// The kinds of evidence that made a difference, the weightiest first.
std::vector<std::pair<Ground, float>> Weightiest(const Grounds& grounds);

// "how many threads the posts are in"
std::string_view InWords(Ground ground);

// A few sentences. `alert` is the latest that the word was in, or null.
std::string Reason(const Explanation& why, const AlertEvent* alert);

}  // namespace groundswell::codec
