#pragma once
#include "detect/features.h"

namespace groundswell::detect {

// Whether a candidate is told whatever the scorer says. That knows only feeds like those that it
// was trained on, and these rules hold in any.
bool IsCrowd(const Cluster& cluster, const Portrait& portrait, const Relation& relation,
             const Scene& scene, double sensitivity);

}  // namespace groundswell::detect
