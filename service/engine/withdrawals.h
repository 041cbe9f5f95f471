#pragma once
#include <vector>

#include "core/changes.h"
#include "engine/recent_posts.h"
#include "text/vocabulary.h"

namespace groundswell::engine {

// Appends what each topic's history up to `now` must lose, and has the vocabulary forget the
// spellings that no recent post has any longer.
void Withdraw(const RecentPosts::Orphans& orphans, Time now, text::Vocabulary& vocabulary,
              std::vector<Withdrawal>& withdrawals);

}  // namespace groundswell::engine
