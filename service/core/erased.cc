#include "core/erased.h"

#include <algorithm>

namespace groundswell {

void Erased::Add(Erasure::Of kind, Mark mark) {
  ended_.erase(mark);
  RecentKeys& marks = kind == Erasure::Of::kPost ? posts_ : authors_;
  const bool is_full = marks.size() == marks.capacity();
  const Mark oldest = is_full ? marks.queue()[0] : 0;
  if (marks.Insert(mark) && is_full) ended_.erase(oldest);
}

void Erased::Remove(Mark mark) {
  if (Has(mark)) ended_.insert(mark);
}

bool Erased::Covers(const Provenance& post) const {
  return !empty() && std::ranges::any_of(MarksOf(post), [this](Mark mark) { return Has(mark); });
}

bool Erased::Covers(const Record& record) const {
  const Post& post = record.post;
  return !empty() &&
         Covers({record.key, record.author, NameOfAuthor(post.author, post.handle), TiesOf(post)});
}

}  // namespace groundswell
