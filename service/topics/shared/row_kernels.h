#pragma once
#include <cstdint>
#include <span>

#include "topics/shared/row.h"

// Vector loops over the rows of a post's words, for the best instruction set that the CPU has.
// Each takes at most kMaxTerms rows, and `tallies` covers every slot that they name.
namespace groundswell::topics {

using Rows = std::span<const Row* const>;

// Shortlists topics by  |scale| * sum over i of weights[i] * count in rows[i].
// Scores within 0.03% of each other may come in either order.
Shortlist MatchRows(Rows rows, const PerTerm& weights, Tally* tallies, Reach reach);

// Takes in `share` how many of the feed's `posts` held each term, and sets
// share = count / posts and idf = -ln share. Both must have room for a multiple of kRowCells.
void WeighTerms(std::size_t terms, float posts, float* share, float* idf);

// counts[i] = `factor` * the count of `slot` in rows[i], which is 0 if it has no cell there.
void ReadRows(Rows rows, Slot slot, float factor, PerTerm& counts);

// cells[i] = the cell of `slot` in rows[i], or else the one to give it: the first that belongs to
// no topic, or the smallest. counts[i] is as ReadRows gives it.
void PlaceInRows(Rows rows, Slot slot, const Tally* tallies, std::uint8_t* cells, PerTerm& counts);

// Multiplies the counts by `factor`, and empties the cells of closed topics and those that fall
// below `least`. Returns whether any cell is left.
bool SweepRow(Row& row, const Tally* tallies, float factor, float least);

}  // namespace groundswell::topics
