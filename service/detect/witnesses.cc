#include "detect/witnesses.h"

#include <algorithm>
#include <numeric>

#include "detect/columns.h"

namespace groundswell::detect {

bool IsErased(const Source& source, std::span<const Erasure> erasures) {
  return std::ranges::binary_search(erasures, Erasure{Erasure::Of::kPost, source.key.value}) ||
         std::ranges::binary_search(erasures, Erasure{Erasure::Of::kAuthor, source.author.value});
}

bool Witnesses::Add(const Source& source, std::size_t cap) {
  constexpr std::ptrdiff_t kFirstKept = 3;
  if (posts_[source.author]++ > 0) return false;
  held_.push_back(source);
  for (; held_.size() > cap; ++dropped_) {
    posts_.erase(held_[kFirstKept].author);
    held_.erase(held_.begin() + kFirstKept);
  }
  return true;
}

bool Witnesses::Erase(std::span<const Erasure> erasures) {
  return std::erase_if(held_, [&](const Source& source) {
           return IsErased(source, erasures) && posts_.erase(source.author) > 0;
         }) > 0;
}

double Witnesses::TopAuthorShare() const {
  std::vector<std::uint32_t> posts;
  posts.reserve(posts_.size());
  for (const auto& [author, count] : posts_) posts.push_back(count);
  const auto top = posts.begin() + std::min<std::ptrdiff_t>(std::ssize(posts), 3);
  std::ranges::partial_sort(posts, top, std::greater{});
  return std::reduce(posts.begin(), top, 0.0) /
         std::max(std::reduce(posts.begin(), posts.end(), 0.0), 1.0);
}

void Witnesses::Save(proto::Witnesses& saved) const {
  saved.set_dropped(dropped_);
  for (const Source& source : held_) {
    SaveSource(source, *saved.mutable_sources());
    saved.add_posts(posts_.at(source.author));
  }
}

bool Witnesses::Restore(const proto::Witnesses& saved) {
  const auto sources = RestoreSources(saved.sources());
  if (!sources || !SameSize(*sources, saved.posts())) return false;
  dropped_ = saved.dropped();
  for (int i = 0; i < saved.posts_size(); ++i) {
    if (posts_.try_emplace((*sources)[i].author, std::max(saved.posts(i), 1U)).second)
      held_.push_back((*sources)[i]);
  }
  return true;
}

}  // namespace groundswell::detect
