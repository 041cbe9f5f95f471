#include "core/erased.h"

#include <algorithm>

namespace groundswell {

void Erased::Add(Mark mark) {
  ended_.erase(mark);
  const bool is_full = marks_.size() == marks_.capacity();
  const Mark oldest = is_full ? marks_.queue()[0] : 0;
  if (marks_.Insert(mark) && is_full) ended_.erase(oldest);
}

void Erased::Remove(Mark mark) {
  if (marks_.Contains(mark)) ended_.insert(mark);
}

bool Erased::Covers(const Provenance& post) const {
  return size() > 0 && std::ranges::any_of(MarksOf(post), [this](Mark mark) { return Has(mark); });
}

bool Erased::Covers(const Record& record) const {
  const Post& post = record.post;
  return size() > 0 &&
         Covers({record.key, record.author, NameOfAuthor(post.author, post.handle), TiesOf(post)});
}

}  // namespace groundswell
