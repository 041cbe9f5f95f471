#pragma once
#include "detect/features.h"

namespace groundswell::detect {

// Its uses before the onset. A small baseline forgets some that the vocabulary still counts.
Rate UsualOfLead(const Cluster& cluster, const Portrait& portrait, const Scene& scene);

// Whether a candidate is told whatever the scorer says. That knows only feeds like those that it
// was trained on, and these rules hold in any.
bool IsCrowd(const Cluster& cluster, const Portrait& portrait, const Relation& relation, Rate usual,
             const Scene& scene, double sensitivity);

}  // namespace groundswell::detect
