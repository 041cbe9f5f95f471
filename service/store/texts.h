#pragma once
#include <span>
#include <vector>

#include "core/alert.h"
#include "core/slice.h"
#include "store/database.h"

namespace groundswell::store {

// The store's one copy of each example post. Alerts and history hold only keys, so erasing a text
// here takes it out of them all.
class Texts {
 public:
  explicit Texts(Database& db) : db_(db) {}

  // Passes over posts with no text, and those that `erased` (sorted) covers.
  static void Add(std::span<const Example> posts, Time cited, std::span<const Erasure> erased,
                  Batch& batch);
  Status Erase(Erasure erasure, Batch& batch) const;

  // Puts back what each post says. One that has been erased stays blank.
  Status Fill(std::vector<Example>& posts) const;

  // Drops the posts that nothing has cited since `horizon`.
  Status Expire(Time horizon);

 private:
  Database& db_;
};

}  // namespace groundswell::store
