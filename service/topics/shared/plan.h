#pragma once
#include <string_view>

#include "topics/model.h"
#include "topics/shared/topic_pool.h"

namespace groundswell::topics {

// What sets one model apart, besides how it fits a post.
struct Method {
  std::string_view name;
  bool counts_topics = true;  // If not, it keeps as many as fit, and names its candidates too.
  bool is_signed = false;     // Whether a word can count against a topic.

  // Which topics may share a post.
  Reach reach{.topics = 4, .least_ratio = 0.4F};
  // A post that is no nearer than this to anything founds a candidate.
  float join_cosine = 0.09F;
  // A post that is no nearer than this to any topic is assigned none.
  float least_cosine = 0.04F;
  // Topics that come this near are one.
  float merge_cosine = 0.4F;
  // Multiplies the cosine of a candidate, or of a topic of one post: among thousands of single
  // posts, one is near by chance.
  float candidate_bias = 0.6F;
  // What a post that shares just one word with its topic adds to the topic's claim to a seat. Were
  // it 1, every seat on raw chatter would go to a common word.
  float diffuse_weight = 0.1F;

  HalfLife half_life;
  float least_recent_posts = 0;  // A topic with fewer is not listed.
  double own_memory = 0;         // The part of the memory that the model keeps for itself.
};

// Derives every cap from the memory. Fails with kInvalidConfig if the options are out of range or
// do not fit in it.
Result<PoolOptions> PlanPool(const Method& method, const ModelOptions& options,
                             const text::Vocabulary& vocabulary);

}  // namespace groundswell::topics
