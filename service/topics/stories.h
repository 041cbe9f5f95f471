#pragma once
#include <memory>

#include "topics/model.h"

namespace groundswell::topics {

// Clusters posts into stories, with no topic count: a post joins the story whose centroid is
// nearest by TF-IDF cosine, or starts one. A first post is assigned an id at once, but the story is
// born, and can be listed, only with its second.
Result<std::unique_ptr<Model>> CreateStories(const ModelOptions& options,
                                             const ModelContext& context);

}  // namespace groundswell::topics
