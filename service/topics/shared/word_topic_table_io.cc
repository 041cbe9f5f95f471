#include <algorithm>
#include <bit>
#include <cmath>

#include "core/columns.h"
#include "proto/models.pb.h"
#include "topics/shared/word_topic_table.h"

namespace groundswell::topics {

void WordTopicTable::Save(proto::WordTopicTable& saved) const {
  saved.set_slots(slots());
  saved.mutable_free_slot()->Add(free_.begin(), free_.end());
  saved.mutable_term()->Reserve(static_cast<int>(words()));
  saved.mutable_used_cells()->Reserve(static_cast<int>(words()));
  for (std::size_t at = 1; at < rows_.size(); ++at) {
    const Row& row = rows_[at];
    std::uint32_t used = 0;
    for (std::size_t cell = 0; cell < kRowCells; ++cell) {
      used |= static_cast<std::uint32_t>(tallies_[row.slots[cell]].scale != 0) << cell;
    }
    saved.add_term(term_of_[at].value);
    saved.add_used_cells(used);
    for (; used != 0; used &= used - 1) {
      saved.add_cell_slot(row.slots[std::countr_zero(used)]);
      saved.add_cell_count(row.counts[std::countr_zero(used)]);
    }
  }
  for (std::size_t slot = kFirstSlot; slot < slots(); ++slot) {
    if (!IsOpen(slot)) continue;
    const Column& column = columns_[slot];
    saved.add_slot(slot);
    saved.add_scale(tallies_[slot].scale);
    saved.add_posts(column.posts);
    saved.add_words(column.words);
    saved.add_square(column.square);
    saved.add_floor(column.floor);
    saved.add_keywords(column.keywords.size());
    for (const TermId term : column.keywords) saved.add_keyword(term.value);
  }
}

bool WordTopicTable::Restore(const proto::WordTopicTable& saved) {
  if (saved.slots() < kFirstSlot || saved.slots() > caps_.slots) return false;
  tallies_.resize(saved.slots());
  columns_.resize(saved.slots());
  if (!RestoreTopics(saved) || !RestoreWords(saved)) return false;
  for (const std::uint32_t slot : saved.free_slot()) {
    const std::size_t bound = free_.empty() ? slots() : free_.back();
    if (slot < kFirstSlot || slot >= bound || IsOpen(slot)) return false;
    free_.push_back(static_cast<Slot>(slot));
  }
  return true;
}

bool WordTopicTable::RestoreTopics(const proto::WordTopicTable& saved) {
  if (!SameSize(saved.slot(), saved.scale(), saved.posts(), saved.words(), saved.square(),
                saved.floor(), saved.keywords()) ||
      !AllFinite(saved.scale(), saved.posts(), saved.words(), saved.square(), saved.floor()) ||
      !AllBelow(saved.keyword(), row_of_.size()) ||
      !AllBelow(saved.keywords(), 2 * kKeywords + 1) ||
      !AddsUpTo(saved.keywords(), saved.keyword_size())) {
    return false;
  }
  int next = 0;
  for (int i = 0; i < saved.slot_size(); ++i) {
    const std::size_t slot = saved.slot(i);
    if (slot < kFirstSlot || slot >= slots() || IsOpen(slot) || saved.scale(i) == 0) return false;
    tallies_[slot].scale = saved.scale(i);
    columns_[slot] = {saved.posts(i), saved.words(i), saved.square(i), saved.floor(i)};
    columns_[slot].keywords.resize(saved.keywords(i));
    for (TermId& term : columns_[slot].keywords) term = {saved.keyword(next++)};
  }
  return true;
}

bool WordTopicTable::RestoreWords(const proto::WordTopicTable& saved) {
  if (!SameSize(saved.term(), saved.used_cells()) ||
      !SameSize(saved.cell_slot(), saved.cell_count()) || !AllFinite(saved.cell_count()) ||
      !AllBelow(saved.term(), row_of_.size()) || !AllBelow(saved.used_cells(), 1U << kRowCells) ||
      static_cast<std::size_t>(saved.term_size()) > caps_.words) {
    return false;
  }
  int next = 0;
  for (int i = 0; i < saved.term_size(); ++i) {
    Row& row = EnsureRow({saved.term(i)});
    for (std::uint32_t used = saved.used_cells(i); used != 0; used &= used - 1, ++next) {
      if (next == saved.cell_slot_size() || !IsOpen(saved.cell_slot(next))) return false;
      row.slots[std::countr_zero(used)] = static_cast<Slot>(saved.cell_slot(next));
      row.counts[std::countr_zero(used)] = saved.cell_count(next);
    }
  }
  return next == saved.cell_slot_size();
}

}  // namespace groundswell::topics
