#pragma once
#include <string_view>

#include "text/vocabulary.h"

namespace groundswell::proto {
class Detector;
}

namespace groundswell::detect {

// Carries over what format 1 stored of a detector: its baseline, rhythms and open stories, and a
// watch's volume. The window and the verdicts start empty. False if the bytes are not those.
[[nodiscard]] bool FromFormat1(std::string_view bytes, const text::Vocabulary& vocabulary,
                               proto::Detector& out);

}  // namespace groundswell::detect
