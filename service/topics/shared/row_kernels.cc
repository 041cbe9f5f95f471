#include "topics/shared/row_kernels.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topics/shared/row_kernels.cc"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace groundswell::topics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kRowCells>;
using Ints = hn::RebindToSigned<Floats>;

constexpr std::int32_t kPlaceBits = kMaxTerms * kRowCells - 1;
constexpr std::int32_t kCellBits = kRowCells - 1;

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

// Leaves in `totals` each topic's tally, with its sum at the first cell that names it and 0 at the
// others. Plain loads beat the CPU's gather and scatter instructions here.
HWY_INLINE void TallyCells(Rows rows, const PerTerm& weights, Tally* tallies, float* totals) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = *rows[i];
    const float weight = weights[i];
#pragma GCC unroll 16
    for (std::size_t cell = 0; cell < kRowCells; ++cell) {
      tallies[row.slots[cell]].sum += weight * row.counts[cell];
    }
  }
  for (const Row* row : rows) {
#pragma GCC unroll 16
    for (const Slot slot : row->slots) {
      Tally& tally = tallies[slot];
      std::memcpy(totals, &tally, sizeof tally);
      totals += 2;
      tally.sum = 0;
    }
  }
}

Shortlist MatchRows(Rows rows, const PerTerm& weights, Tally* tallies, Reach reach) {
  const Floats floats;
  const Ints ints;
  HWY_ALIGN float scores[kMaxTerms * kRowCells];
  HWY_ALIGN std::int32_t keys[kMaxTerms * kRowCells];
  const std::size_t size = rows.size() * kRowCells;
  HWY_ALIGN float totals[2 * kMaxTerms * kRowCells];
  TallyCells(rows, weights, tallies, totals);

  auto seated = hn::Zero(ints);
  auto candidates = hn::Zero(ints);
  for (std::size_t at = 0; at < size; at += hn::Lanes(floats)) {
    hn::Vec<Floats> sum;
    hn::Vec<Floats> scale;
    hn::LoadInterleaved2(floats, &totals[2 * at], sum, scale);
    const auto score = hn::Mul(sum, scale);
    hn::Store(score, floats, &scores[at]);
    const auto key = Labelled(score, hn::Iota(ints, static_cast<std::int32_t>(at)), kPlaceBits);
    const auto positive = hn::RebindMask(ints, hn::Gt(score, hn::Zero(floats)));
    hn::Store(hn::IfThenElseZero(positive, key), ints, &keys[at]);
    seated = hn::Max(seated, hn::IfThenElseZero(positive, key));
    candidates = hn::Max(candidates, hn::IfThenZeroElse(positive, key));
  }

  // Negative counts can give a score the wrong sign for its kind of topic. That is no match.
  const auto match_of = [&](std::int32_t key) {
    const std::size_t at = key & kPlaceBits;
    const Slot slot = rows[at / kRowCells]->slots[at % kRowCells];
    return scores[at] * tallies[slot].scale > 0 ? Match{slot, std::abs(scores[at])} : Match{};
  };
  Shortlist found;
  std::int32_t key = hn::GetLane(hn::MaxOfLanes(ints, candidates));
  if (key > kPlaceBits) found.candidate = match_of(key);
  key = hn::GetLane(hn::MaxOfLanes(ints, seated));
  while (key > kPlaceBits) {
    const Match match = match_of(key);
    if (match.slot != kNoSlot) {
      if (match.cosine < found.topics[0].cosine * reach.least_ratio) break;
      found.topics[found.size++] = match;
      if (found.size == reach.topics) break;
    }
    key = LargestBelow(keys, size, key);
  }
  return found;
}

void WeighTerms(std::size_t terms, float posts, float* share, float* idf) {
  const Floats floats;
  for (std::size_t at = 0; at < terms; at += hn::Lanes(floats)) {
    const auto count = hn::Max(hn::LoadU(floats, &share[at]), hn::Set(floats, 1));
    const auto part = hn::Mul(count, hn::Set(floats, 1 / posts));
    hn::StoreU(part, floats, &share[at]);
    hn::StoreU(hn::Neg(hn::Log(floats, part)), floats, &idf[at]);
  }
}

// kRowCells if it has none. That is a coin toss, so nothing here branches on it.
HWY_INLINE std::size_t CellOf(const Row& row, Slot slot) {
  const hn::CappedTag<Slot, kRowCells> slots;
  std::uint64_t found = 1U << kRowCells;
  for (std::size_t cell = 0; cell < kRowCells; cell += hn::Lanes(slots)) {
    const auto same = hn::Eq(hn::LoadU(slots, &row.slots[cell]), hn::Set(slots, slot));
    std::uint64_t lanes = 0;
    hn::StoreMaskBits(slots, same, reinterpret_cast<std::uint8_t*>(&lanes));
    found |= lanes << cell;
  }
  return std::countr_zero(found);
}

HWY_INLINE float CountIn(const Row& row, std::size_t cell) {
  const auto keep = static_cast<std::uint32_t>(cell / kRowCells - 1);
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(row.counts[cell % kRowCells]) & keep);
}

void ReadRows(Rows rows, Slot slot, float factor, PerTerm& counts) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    counts[i] = factor * CountIn(*rows[i], CellOf(*rows[i], slot));
  }
}

HWY_INLINE hn::Vec<Ints> LoadSlots(const Row& row, std::size_t cell) {
  return hn::PromoteTo(Ints(), hn::LoadU(hn::Rebind<Slot, Floats>(), &row.slots[cell]));
}

// Zero where the cell belongs to no open topic.
HWY_INLINE hn::Vec<Floats> LiveCounts(const Row& row, std::size_t cell, const Tally* tallies) {
  const Floats floats;
  HWY_ALIGN float scales[kRowCells];
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < hn::Lanes(floats); ++lane) {
    scales[lane] = tallies[row.slots[cell + lane]].scale;
  }
  const auto vacant = hn::Eq(hn::Load(floats, scales), hn::Zero(floats));
  return hn::IfThenZeroElse(vacant, hn::LoadU(floats, &row.counts[cell]));
}

HWY_INLINE std::size_t WeakestCell(const Row& row, const Tally* tallies) {
  const Floats floats;
  const Ints ints;
  auto least = hn::Set(ints, std::numeric_limits<std::int32_t>::max());
  for (std::size_t cell = 0; cell < kRowCells; cell += hn::Lanes(floats)) {
    const auto count = LiveCounts(row, cell, tallies);
    const auto cells = hn::Iota(ints, static_cast<std::int32_t>(cell));
    least = hn::Min(least, Labelled(count, cells, kCellBits));
  }
  return hn::GetLane(hn::MinOfLanes(ints, least)) & kCellBits;
}

void PlaceInRows(Rows rows, Slot slot, const Tally* tallies, std::uint8_t* cells, PerTerm& counts) {
  std::array<std::uint8_t, kMaxTerms> homeless;
  std::size_t homeless_count = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t own = CellOf(*rows[i], slot);
    cells[i] = static_cast<std::uint8_t>(own);
    counts[i] = CountIn(*rows[i], own);
    homeless[homeless_count] = static_cast<std::uint8_t>(i);
    homeless_count += own / kRowCells;
  }
  for (const std::size_t i : std::span(homeless).first(homeless_count)) {
    cells[i] = static_cast<std::uint8_t>(WeakestCell(*rows[i], tallies));
  }
}

bool SweepRow(Row& row, const Tally* tallies, float factor, float least) {
  const Floats floats;
  const Ints ints;
  const hn::Rebind<Slot, Floats> slots;
  bool used = false;
  for (std::size_t cell = 0; cell < kRowCells; cell += hn::Lanes(floats)) {
    const auto count = hn::Mul(LiveCounts(row, cell, tallies), hn::Set(floats, factor));
    const auto keep = hn::Ge(hn::Abs(count), hn::Set(floats, least));
    const auto slot = hn::IfThenElse(hn::RebindMask(ints, keep), LoadSlots(row, cell),
                                     hn::Iota(ints, static_cast<std::int32_t>(cell)));
    hn::StoreU(hn::IfThenElseZero(keep, count), floats, &row.counts[cell]);
    hn::StoreU(hn::DemoteTo(slots, slot), slots, &row.slots[cell]);
    used |= !hn::AllFalse(floats, keep);
  }
  return used;
}

}  // namespace groundswell::topics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundswell::topics {

HWY_EXPORT(MatchRows);
HWY_EXPORT(WeighTerms);
HWY_EXPORT(ReadRows);
HWY_EXPORT(PlaceInRows);
HWY_EXPORT(SweepRow);

Shortlist MatchRows(Rows rows, const PerTerm& weights, Tally* tallies, Reach reach) {
  return HWY_DYNAMIC_DISPATCH(MatchRows)(rows, weights, tallies, reach);
}

void WeighTerms(std::size_t terms, float posts, float* share, float* idf) {
  HWY_DYNAMIC_DISPATCH(WeighTerms)(terms, posts, share, idf);
}

void ReadRows(Rows rows, Slot slot, float factor, PerTerm& counts) {
  HWY_DYNAMIC_DISPATCH(ReadRows)(rows, slot, factor, counts);
}

void PlaceInRows(Rows rows, Slot slot, const Tally* tallies, std::uint8_t* cells, PerTerm& counts) {
  HWY_DYNAMIC_DISPATCH(PlaceInRows)(rows, slot, tallies, cells, counts);
}

bool SweepRow(Row& row, const Tally* tallies, float factor, float least) {
  return HWY_DYNAMIC_DISPATCH(SweepRow)(row, tallies, factor, least);
}

}  // namespace groundswell::topics
#endif
