#include "topics/shared/word_topic_table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

#include "core/keep_least.h"

namespace groundswell::topics {
namespace {

// Shares and idf suppose that this many posts with other words came first. Without them, the words
// of a theme that fills a third of a small feed would weigh nothing beside those used once.
constexpr float kUnseenPosts = 300.0F;
constexpr float kLeastCount = 0.01F;  // In posts. A sweep drops what is smaller.
constexpr float kLeastSquare = 1e-6F;
// A word becomes a keyword when it is this far above the last. With no margin, each word that is
// used once would oust an older one.
constexpr float kKeywordMargin = 1.25F;
constexpr std::size_t kSpareSlots = 4;
constexpr std::size_t kSpareWords = 2 * kMaxTerms;

}  // namespace

WordTopicTable::WordTopicTable(Caps caps, const text::Vocabulary& vocabulary, const Fading& fading)
    : caps_(caps),
      vocabulary_(vocabulary),
      fading_(fading),
      row_of_(vocabulary.capacity()),
      term_of_(1),
      tallies_(kFirstSlot),
      columns_(kFirstSlot) {
  CHECK(caps.words >= 4 * kSpareWords);
  rows_.reserve(std::min(caps.words, vocabulary.capacity()) + 1);
  rows_.emplace_back();
}

Slot WordTopicTable::Open() {
  auto slot = static_cast<Slot>(slots());
  if (free_.empty()) {
    CHECK(slots() < caps_.slots);
    tallies_.emplace_back();
    columns_.emplace_back();
  } else {
    slot = free_.back();
    free_.pop_back();
  }
  tallies_[slot].scale = -1;
  return slot;
}

void WordTopicTable::Seat(Slot slot) { tallies_[slot].scale = std::abs(tallies_[slot].scale); }

// Its cells stay until a sweep, but with no scale they match nothing and count as empty.
void WordTopicTable::Close(Slot slot) {
  tallies_[slot].scale = 0;
  columns_[slot] = {};
}

float WordTopicTable::Length(Slot slot) const {
  return 1 / (std::abs(tallies_[slot].scale) * fading_.unit());
}

void WordTopicTable::SetSquare(Slot slot, float square) {
  columns_[slot].square = std::max(square, kLeastSquare);
  tallies_[slot].scale = std::copysign(1 / std::sqrt(columns_[slot].square), tallies_[slot].scale);
}

void WordTopicTable::PrefetchIndex(std::span<const TermId> terms) const {
  for (const TermId term : terms) __builtin_prefetch(&row_of_[term.value]);
}

void WordTopicTable::PrefetchRows(std::span<const TermId> terms) const {
  for (const TermId term : terms) {
    __builtin_prefetch(RowOf(term).counts.data());
    __builtin_prefetch(RowOf(term).slots.data());
  }
}

void WordTopicTable::Look(std::span<const TermId> terms, Query& query) const {
  query.size = std::min(terms.size(), kMaxTerms);
  std::copy_n(terms.begin(), query.size, query.terms.begin());
  Look(query);
}

void WordTopicTable::Look(Query& query) const {
  for (std::size_t i = 0; i < query.size; ++i) {
    query.rows[i] = &RowOf(query.terms[i]);
    query.share[i] = vocabulary_.Count(query.terms[i]);
  }
  WeighTerms(query.size, vocabulary_.Total() + kUnseenPosts, query.share.data(), query.idf.data());
}

void WordTopicTable::Weigh(std::span<const SlicePost> posts, SliceWeights& weights) const {
  std::size_t size = 0;
  for (const SlicePost& post : posts) size += post.terms.size();
  weights.share.resize(size + kRowCells);
  weights.idf.resize(size + kRowCells);
  float* share = weights.share.data();
  for (const SlicePost& post : posts) {
    for (const TermId term : post.terms) *share++ = vocabulary_.Count(term);
  }
  WeighTerms(size, vocabulary_.Total() + kUnseenPosts, weights.share.data(), weights.idf.data());
}

void WordTopicTable::Look(std::span<const TermId> terms, const SliceWeights& weights,
                          std::size_t first, Query& query) const {
  query.size = std::min(terms.size(), kMaxTerms);
  for (std::size_t at = 0; at < query.size; at += kRowCells) {
    std::memcpy(&query.share[at], &weights.share[first + at], kRowCells * sizeof(float));
    std::memcpy(&query.idf[at], &weights.idf[first + at], kRowCells * sizeof(float));
  }
  for (std::size_t i = 0; i < query.size; ++i) {
    query.terms[i] = terms[i];
    query.rows[i] = &RowOf(terms[i]);
  }
}

Shortlist WordTopicTable::Nearest(const Query& query, Reach reach, const PerTerm* counts) const {
  float square = kLeastSquare;
  for (std::size_t i = 0; i < query.size; ++i) {
    const float value = query.idf[i] * (counts == nullptr ? 1 : (*counts)[i]);
    weights_[i] = value * query.idf[i];
    square += value * value;
  }
  Shortlist found = MatchRows(query.Span(), weights_, tallies_.data(), reach);
  const float scale = 1 / std::sqrt(square);
  for (Match& match : found.topics) match.cosine *= scale;
  found.candidate.cosine *= scale;
  return found;
}

void WordTopicTable::Read(const Query& query, Slot slot, PerTerm& counts) const {
  ReadRows(query.Span(), slot, 1 / fading_.unit(), counts);
}

Row& WordTopicTable::EnsureRow(TermId term) {
  std::uint32_t& row = row_of_[term.value];
  if (row == 0) {
    CHECK(rows_.size() < rows_.capacity());
    row = static_cast<std::uint32_t>(rows_.size());
    rows_.emplace_back();
    term_of_.push_back(term);
  }
  return rows_[row];
}

float WordTopicTable::Add(Query& query, Slot slot, float posts, const PerTerm& amounts,
                          bool is_signed) {
  std::array<std::uint8_t, kMaxTerms> cells;
  PerTerm counts;
  PlaceInRows(query.Span(), slot, tallies_.data(), cells.data(), counts);
  const float unit = fading_.unit();
  Column& column = columns_[slot];
  const float per_post = 1 / (column.posts + unit);
  const float least = kLeastCount * unit;
  const float floor = column.floor;
  float words = 0;  // Changes are summed apart, lest each be lost in rounding a large total.
  float square = 0;
  float overlap = 0;
  float largest = 0;
  std::size_t risen_count = 0;

  for (std::size_t i = 0; i < query.size; ++i) {
    const std::size_t cell = cells[i];
    const float before = counts[i];
    const float above = before * per_post - query.share[i];
    const float excess = (above + std::abs(above)) / 2;
    overlap += query.idf[i] * excess * excess;
    largest = std::max(largest, query.idf[i] * excess * excess);
    float after = before + amounts[i] * unit;
    if (after < least && (!is_signed || after > -least)) {
      if (before == 0) continue;
      after = 0;
    }
    Row& row = EnsureRow(query.terms[i]);
    query.rows[i] = &row;
    row.slots[cell] = after == 0 ? static_cast<Slot>(cell) : slot;
    row.counts[cell] = after;
    words += after - before;
    square += query.idf[i] * query.idf[i] * (after - before) * (after + before);
    risen_[risen_count] = query.terms[i];
    risen_count += static_cast<int>(before <= floor) & static_cast<int>(after > floor);
  }
  column.keywords.insert(column.keywords.end(), risen_.begin(), risen_.begin() + risen_count);
  column.posts = std::max(column.posts + posts * unit, 0.0F);
  column.words = std::max(column.words + words, 0.0F);
  SetSquare(slot, column.square + square);
  if (column.keywords.size() > 2 * kKeywords) {
    TopWords top;
    Refresh(slot, top);
  }
  return overlap - largest;
}

void WordTopicTable::Describe(Slot slot, TopWords& top) const {
  auto& [query, counts, posts] = top;
  posts = Posts(slot);
  // Keys that order by count, then by term, and so bring a term's repeats together.
  std::array<std::uint64_t, 2 * kKeywords + kMaxTerms> keys;
  std::size_t size = 0;
  for (std::span rest = Keywords(slot); !rest.empty();) {
    const std::span part = rest.first(std::min(rest.size(), kMaxTerms));
    rest = rest.subspan(part.size());
    for (std::size_t i = 0; i < part.size(); ++i) query.rows[i] = &RowOf(part[i]);
    ReadRows({query.rows.data(), part.size()}, slot, 1, counts);
    for (std::size_t i = 0; i < part.size(); ++i) {
      keys[size] = std::uint64_t{std::bit_cast<std::uint32_t>(counts[i])} << 32U | ~part[i].value;
      size += counts[i] > 0 ? 1 : 0;
    }
  }
  std::sort(keys.begin(), keys.begin() + size, std::greater());
  size = std::unique(keys.begin(), keys.begin() + size) - keys.begin();
  query.size = 0;
  for (const std::uint64_t key : std::span(keys).first(std::min(size, kKeywords))) {
    counts[query.size] =
        std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32U)) / fading_.unit();
    query.terms[query.size++] = {~static_cast<std::uint32_t>(key)};
  }
  Look(query);
}

void WordTopicTable::Refresh(Slot slot, TopWords& top) {
  Describe(slot, top);
  const auto& [query, counts, posts] = top;
  Column& column = columns_[slot];
  column.keywords.assign(query.terms.begin(), query.terms.begin() + query.size);
  const float unit = fading_.unit();
  float square = 0;
  for (std::size_t i = 0; i < query.size; ++i) {
    const float value = counts[i] * query.idf[i] * unit;
    square += value * value;
  }
  if (query.size == kKeywords) {
    column.floor = std::max(column.floor, counts[kKeywords - 1] * unit * kKeywordMargin);
  }
  SetSquare(slot, square);
}

float WordTopicTable::Count(TermId term, Slot slot) const {
  const Row* const row = &RowOf(term);
  PerTerm count;
  ReadRows({&row, 1}, slot, 1 / fading_.unit(), count);
  return count[0];
}

bool WordTopicTable::IsBlank(Slot slot) const {
  return std::ranges::none_of(Keywords(slot), [&](TermId term) { return Count(term, slot) > 0; });
}

bool WordTopicTable::HasRoom() const {
  return words() + kSpareWords <= caps_.words &&
         slots() - free_.size() + kSpareSlots <= caps_.slots;
}

void WordTopicTable::Forget(std::span<const TermId> terms) {
  for (const TermId term : terms) rows_[row_of_[term.value]] = {};
}

void WordTopicTable::DropLightestWords() {
  std::vector<std::pair<float, TermId>> weights;
  weights.reserve(words());
  for (std::size_t row = 1; row < rows_.size(); ++row) {
    float weight = 0;
    for (std::size_t cell = 0; cell < kRowCells; ++cell) {
      if (IsOpen(rows_[row].slots[cell])) weight += std::abs(rows_[row].counts[cell]);
    }
    weights.emplace_back(weight, term_of_[row]);
  }
  KeepLeast(weights, words() - caps_.words * 3 / 4);
  for (const auto& [weight, term] : weights) Forget({&term, 1});
}

void WordTopicTable::Sweep(float factor) {
  if (words() + kSpareWords > caps_.words) DropLightestWords();
  const float least = kLeastCount * fading_.unit();
  std::uint32_t kept = 1;
  for (std::size_t from = 1; from < rows_.size(); ++from) {
    Row& row = rows_[from];
    const bool used = SweepRow(row, tallies_.data(), factor, least);
    row_of_[term_of_[from].value] = used ? kept : 0;
    rows_[kept] = row;
    term_of_[kept] = term_of_[from];
    kept += used ? 1 : 0;
  }
  rows_.resize(kept);
  term_of_.resize(kept);

  free_.clear();
  for (auto slot = static_cast<Slot>(slots() - 1); slot >= kFirstSlot; --slot) {
    if (!IsOpen(slot)) {
      free_.push_back(slot);
      continue;
    }
    Column& column = columns_[slot];
    column.posts *= factor;
    column.words *= factor;
    column.floor = column.floor * factor < least ? 0 : column.floor * factor;
    SetSquare(slot, column.square * factor * factor);
  }
}

}  // namespace groundswell::topics
