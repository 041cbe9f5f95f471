#pragma once
#include <vector>

#include "topics/shared/topic_pool.h"

namespace groundswell::topics {

// Up to `limit` of a pool's topics, by their recent posts that had more than a word in common with
// them, or that name their one subject. Left out are those with under `least_recent_posts` of late,
// and small talk: topics whose posts have only a word in common, or only the feed's usual words. If
// there is nothing but small talk, it is listed.
std::vector<Topic> ListTopics(const TopicPool& pool, const text::Vocabulary& vocabulary,
                              float least_recent_posts, std::size_t limit);

}  // namespace groundswell::topics
