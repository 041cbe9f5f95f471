#include "engine/withdrawals.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "text/fold.h"

namespace groundswell::engine {

void Withdraw(const RecentPosts::Orphans& orphans, Time now, text::Vocabulary& vocabulary,
              std::vector<Withdrawal>& withdrawals) {
  absl::flat_hash_map<RecentPosts::Key, TermHash> spelled;
  for (const auto& [topic, keys] : orphans.by_topic) {
    for (const RecentPosts::Key key : keys) spelled.try_emplace(key);
  }
  if (spelled.empty() && orphans.of_all.empty()) return;
  for (TermId term; term.value < vocabulary.capacity(); ++term.value) {
    if (vocabulary.IsFree(term)) continue;
    const RecentPosts::Key key = RecentPosts::KeyOf(vocabulary.HashOf(term));
    // With no spelling left, the term's own hash is the best guess.
    if (const auto found = spelled.find(key); found != spelled.end()) {
      const std::string_view spelling = vocabulary.Spelling(term);
      found->second = spelling.empty() ? vocabulary.HashOf(term) : text::HashFolded(spelling);
    }
    if (orphans.of_all.contains(key)) vocabulary.Unspell(term);
  }
  for (const auto& [topic, keys] : orphans.by_topic) {
    Withdrawal withdrawal{topic, orphans.since, now};
    for (const RecentPosts::Key key : keys) {
      if (spelled[key] != TermHash{}) withdrawal.terms.push_back(spelled[key]);
    }
    std::ranges::sort(withdrawal.terms);
    if (!withdrawal.terms.empty()) withdrawals.push_back(std::move(withdrawal));
  }
}

}  // namespace groundswell::engine
