#include "models/shared/row_kernels.h"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/shared/row_kernels.cc"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace groundswell::models::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kRowCells>;
using Ints = hn::RebindToSigned<Floats>;

constexpr std::int32_t kSlotBits = 0xFFFF;
constexpr std::int32_t kCellBits = kRowCells - 1;

HWY_INLINE hn::Vec<Ints> LoadSlots(const Row& row, std::size_t cell) {
  return hn::PromoteTo(Ints(), hn::LoadU(hn::Rebind<Slot, Floats>(), &row.slots[cell]));
}

// `field` is a member of the first tally.
HWY_INLINE hn::Vec<Floats> GatherTallies(const float* field, hn::Vec<Ints> slots) {
  static_assert(sizeof(Tally) == 2 * sizeof(float));
  return hn::GatherIndex(Floats(), field, hn::Add(slots, slots));
}

// Floats that are not negative order as their bits do, so a score with a label in its low bits can
// be ranked by one integer comparison.
HWY_INLINE hn::Vec<Ints> Labelled(hn::Vec<Floats> scores, hn::Vec<Ints> labels, std::int32_t bits) {
  return hn::Or(hn::AndNot(hn::Set(Ints(), bits), hn::BitCast(Ints(), hn::Abs(scores))), labels);
}

HWY_INLINE std::int32_t LargestBelow(const std::int32_t* keys, std::size_t size,
                                     std::int32_t bound) {
  const Ints ints;
  auto largest = hn::Zero(ints);
  for (std::size_t at = 0; at < size; at += hn::Lanes(ints)) {
    const auto key = hn::Load(ints, keys + at);
    largest = hn::Max(largest, hn::IfThenElseZero(hn::Lt(key, hn::Set(ints, bound)), key));
  }
  return hn::GetLane(hn::MaxOfLanes(ints, largest));
}

Shortlist MatchRows(Rows rows, const PerTerm& weights, Tally* tallies, std::size_t limit) {
  const Floats floats;
  const Ints ints;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = *rows[i];
    const float weight = weights[i];
#pragma GCC unroll 16
    for (std::size_t cell = 0; cell < kRowCells; ++cell) {
      tallies[row.slots[cell]].sum += weight * row.counts[cell];
    }
  }

  // A topic has the same key in every row, so taking ever smaller keys names each topic once.
  HWY_ALIGN std::int32_t keys[kMaxTerms * kRowCells];
  auto candidates = hn::Zero(ints);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t cell = 0; cell < kRowCells; cell += hn::Lanes(floats)) {
      const auto slots = LoadSlots(*rows[i], cell);
      const auto score = hn::Mul(hn::ZeroIfNegative(GatherTallies(&tallies->sum, slots)),
                                 GatherTallies(&tallies->scale, slots));
      const auto key = Labelled(score, slots, kSlotBits);
      const auto seated = hn::RebindMask(ints, hn::Gt(score, hn::Zero(floats)));
      hn::Store(hn::IfThenElseZero(seated, key), ints, &keys[i * kRowCells + cell]);
      candidates = hn::Max(candidates, hn::IfThenZeroElse(seated, key));
    }
  }

  const auto match_of = [tallies](std::int32_t key) {
    const Tally& tally = tallies[key & kSlotBits];
    return Match{static_cast<Slot>(key & kSlotBits), tally.sum * std::abs(tally.scale)};
  };
  Shortlist found;
  std::int32_t key = hn::GetLane(hn::MaxOfLanes(ints, candidates));
  if (key > kSlotBits) found.candidate = match_of(key);
  key = std::numeric_limits<std::int32_t>::max();
  while (found.size < limit) {
    key = LargestBelow(keys, rows.size() * kRowCells, key);
    if (key <= kSlotBits) break;
    found.topics[found.size++] = match_of(key);
  }

  for (const Row* row : rows) {
#pragma GCC unroll 16
    for (const Slot slot : row->slots) tallies[slot].sum = 0;
  }
  return found;
}

// kRowCells if it has none.
HWY_INLINE std::size_t CellOf(const Row& row, Slot slot) {
  const hn::CappedTag<Slot, kRowCells> slots;
  std::size_t found = kRowCells;
  for (std::size_t cell = 0; cell < kRowCells; cell += hn::Lanes(slots)) {
    const auto same = hn::Eq(hn::LoadU(slots, &row.slots[cell]), hn::Set(slots, slot));
    const std::intptr_t lane = hn::FindFirstTrue(slots, same);
    found = lane < 0 ? found : cell + lane;
  }
  return found;
}

void ReadRows(Rows rows, Slot slot, float factor, PerTerm& counts) {
  const Floats floats;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    auto count = hn::Zero(floats);
    for (std::size_t cell = 0; cell < kRowCells; cell += hn::Lanes(floats)) {
      const auto same = hn::Eq(LoadSlots(*rows[i], cell), hn::Set(Ints(), slot));
      count = hn::IfThenElse(hn::RebindMask(floats, same),
                             hn::LoadU(floats, &rows[i]->counts[cell]), count);
    }
    counts[i] = factor * hn::GetLane(hn::SumOfLanes(floats, count));
  }
}

HWY_INLINE std::size_t WeakestCell(const Row& row, const Tally* tallies) {
  const Floats floats;
  const Ints ints;
  auto least = hn::Set(ints, std::numeric_limits<std::int32_t>::max());
  for (std::size_t cell = 0; cell < kRowCells; cell += hn::Lanes(floats)) {
    const auto vacant =
        hn::Eq(GatherTallies(&tallies->scale, LoadSlots(row, cell)), hn::Zero(floats));
    const auto count = hn::IfThenZeroElse(vacant, hn::LoadU(floats, &row.counts[cell]));
    const auto cells = hn::Iota(ints, static_cast<std::int32_t>(cell));
    least = hn::Min(least, Labelled(count, cells, kCellBits));
  }
  return hn::GetLane(hn::MinOfLanes(ints, least)) & kCellBits;
}

void PlaceInRows(Rows rows, Slot slot, const Tally* tallies, std::uint8_t* cells) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t own = CellOf(*rows[i], slot);
    cells[i] = static_cast<std::uint8_t>(own < kRowCells ? own : WeakestCell(*rows[i], tallies));
  }
}

}  // namespace groundswell::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundswell::models {

HWY_EXPORT(MatchRows);
HWY_EXPORT(ReadRows);
HWY_EXPORT(PlaceInRows);

Shortlist MatchRows(Rows rows, const PerTerm& weights, Tally* tallies, std::size_t limit) {
  return HWY_DYNAMIC_DISPATCH(MatchRows)(rows, weights, tallies, limit);
}

void ReadRows(Rows rows, Slot slot, float factor, PerTerm& counts) {
  HWY_DYNAMIC_DISPATCH(ReadRows)(rows, slot, factor, counts);
}

void PlaceInRows(Rows rows, Slot slot, const Tally* tallies, std::uint8_t* cells) {
  HWY_DYNAMIC_DISPATCH(PlaceInRows)(rows, slot, tallies, cells);
}

}  // namespace groundswell::models
#endif
