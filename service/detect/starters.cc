#include "detect/starters.h"

#include <cmath>

#include "core/keep_least.h"
#include "detect/columns.h"

namespace groundswell::detect {

double Starters::StartsOf(AuthorKey author, Time now) const {
  const auto found = entries_.find(author);
  if (found == entries_.end()) return 0;
  return found->second.starts *
         std::exp2(-ToSeconds(now - found->second.at) / ToSeconds(kParameters.starts_half_life));
}

void Starters::Trim(std::size_t cap, Time now) {
  if (entries_.size() <= cap) return;
  std::vector<std::pair<double, AuthorKey>> fewest;
  fewest.reserve(entries_.size());
  for (const auto& [author, entry] : entries_) fewest.emplace_back(StartsOf(author, now), author);
  KeepLeast(fewest, fewest.size() - cap / 2);
  for (const auto& [starts, author] : fewest) entries_.erase(author);
}

void Starters::Save(proto::Starters& saved) const {
  for (const auto& [author, entry] : InOrder(entries_)) {
    saved.add_author(author.value);
    saved.add_starts(entry.starts);
    saved.add_at(ToMillis(entry.at));
  }
}

bool Starters::Restore(const proto::Starters& saved) {
  if (!SameSize(saved.author(), saved.starts(), saved.at())) return false;
  for (int i = 0; i < saved.author_size(); ++i)
    entries_[{saved.author(i)}] = {saved.starts(i), FromMillis(saved.at(i))};
  return true;
}

}  // namespace groundswell::detect
