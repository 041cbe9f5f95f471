#pragma once
#include <vector>

#include "core/recent_keys.h"
#include "core/snapshot.h"
#include "engine/post_texts.h"
#include "engine/sequencer.h"
#include "text/mutes.h"

namespace groundswell::engine {

// Takes the amendments out of a slice, counts them, and returns them in order of time.
std::vector<const Record*> TakeAmendments(std::vector<Arrival>& arrivals, Counts& counts);

// The texts that a record replaces: an edit's, or those of a post's earlier versions.
std::vector<Edit> EditsOf(const Record& record);

// Decides which posts of a slice are learned from, and in what order.
class Admission {
 public:
  // `texts` knows what has been erased, and outlives this.
  Admission(std::size_t ids_remembered, const PostTexts& texts)
      : recent_ids_(ids_remembered), texts_(texts) {}

  // Puts the posts in order of time and id, and drops repeats, erased posts and those of muted
  // authors. Counts each by its fate.
  void Admit(std::vector<Arrival>& arrivals, const text::Mutes& mutes, Counts& counts);

  [[nodiscard]] const RecentKeys& recent_ids() const { return recent_ids_; }
  void Restore(std::span<const std::uint64_t> ids) { recent_ids_.Restore(ids); }

 private:
  RecentKeys recent_ids_;
  const PostTexts& texts_;
};

}  // namespace groundswell::engine
