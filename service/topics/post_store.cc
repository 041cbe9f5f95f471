#include "topics/post_store.h"

#include <algorithm>

#include "core/columns.h"
#include "core/hash.h"
#include "proto/models.pb.h"

namespace groundswell::topics {

void PostStore::Add(const StoredPost& post) {
  if (posts_.size() < capacity_) {
    posts_.reserve(capacity_);
    posts_.push_back(post);
  } else {
    posts_[added_ % capacity_] = post;
  }
  ++added_;
}

StoredPost& PostStore::Pick(std::uint64_t draw) {
  return posts_[Hash(added_, draw) % posts_.size()];
}

void PostStore::ForgetTerms(std::span<const TermId> terms) {
  for (StoredPost& post : posts_) {
    const std::span held(post.terms.data(), post.size);
    post.size -= std::ranges::remove_if(held, [terms](TermId term) {
                   return std::ranges::binary_search(terms, term);
                 }).size();
  }
}

void PostStore::Save(proto::PostStore& saved) const {
  saved.set_added(added_);
  for (const StoredPost& post : posts_) {
    saved.add_age(post.age);
    saved.add_counted(post.counted);
    saved.add_terms(post.size);
    saved.mutable_slot()->Add(post.slots.begin(), post.slots.end());
    saved.mutable_weight()->Add(post.weights.begin(), post.weights.end());
    for (const TermId term : post.Terms()) saved.add_term(term.value);
  }
}

bool PostStore::Restore(const proto::PostStore& saved, std::size_t slots, std::size_t terms) {
  if (!SameSize(saved.age(), saved.counted(), saved.terms()) ||
      !SameSize(saved.slot(), saved.weight()) ||
      static_cast<std::size_t>(saved.slot_size()) != saved.age_size() * kMaxShortlist ||
      !AllFinite(saved.age(), saved.weight()) || !AllBelow(saved.slot(), slots) ||
      !AllBelow(saved.terms(), StoredPost::kTerms + 1) || !AllBelow(saved.term(), terms) ||
      !AddsUpTo(saved.terms(), saved.term_size())) {
    return false;
  }
  int next = 0;
  for (int i = 0; i < saved.age_size() && size() < capacity_; ++i) {
    StoredPost post{.age = saved.age(i), .counted = saved.counted(i), .size = saved.terms(i)};
    std::copy_n(saved.slot().data() + i * kMaxShortlist, kMaxShortlist, post.slots.begin());
    std::copy_n(saved.weight().data() + i * kMaxShortlist, kMaxShortlist, post.weights.begin());
    for (TermId& term : std::span(post.terms).first(post.size)) term = {saved.term(next++)};
    Add(post);
  }
  added_ = saved.added();
  return true;
}

}  // namespace groundswell::topics
