#include "engine/admission.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <tuple>

#include "core/hash.h"

namespace groundswell::engine {
namespace {

// The later keys only settle which of two records with one id is the repeat.
bool ComesBefore(const Arrival& a, const Arrival& b) {
  if (a.time != b.time) return a.time < b.time;
  return std::tie(a.record->post.id, a.record->post.text, a.record->author, a.late) <
         std::tie(b.record->post.id, b.record->post.text, b.record->author, b.late);
}

}  // namespace

std::vector<const Record*> TakeAmendments(std::vector<Arrival>& arrivals, Counts& counts) {
  const auto rest = std::ranges::partition(
      arrivals, [](const Arrival& arrival) { return arrival.record->fate == Fate::kAccepted; });
  // Those with no time of their own share one, and then the log's order tells.
  std::ranges::sort(rest, {}, [](const Arrival& each) {
    const Record& record = *each.record;
    return std::tie(each.time, record.offset, record.fate, record.key, record.author,
                    record.post.text);
  });
  std::vector<const Record*> amendments;
  for (const Arrival& arrival : rest) {
    ++counts[arrival.record->fate];
    amendments.push_back(arrival.record);
  }
  arrivals.erase(rest.begin(), rest.end());
  return amendments;
}

std::vector<Edit> EditsOf(const Record& record) {
  if (record.fate == Fate::kEdit) return {{record.key, std::string(record.post.text)}};
  std::vector<Edit> edits;
  if (record.post.replaces.empty()) return edits;
  const std::vector<std::string> ids = absl::StrSplit(std::string(record.post.replaces), ' ');
  for (const std::string& id : ids) {
    if (id != record.post.id) edits.push_back({{Hash(id)}});
  }
  return edits;
}

void Admission::Admit(std::vector<Arrival>& arrivals, const text::Mutes& mutes, Counts& counts) {
  if (!std::ranges::is_sorted(arrivals, ComesBefore)) std::ranges::sort(arrivals, ComesBefore);
  constexpr std::size_t kLookAhead = 16;
  std::size_t admitted = 0;
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    if (i + 2 * kLookAhead < arrivals.size()) {
      __builtin_prefetch(&arrivals[i + 2 * kLookAhead].record->key);
      recent_ids_.Prefetch(arrivals[i + kLookAhead].record->key.value);
    }
    const Arrival& arrival = arrivals[i];
    const Record& record = *arrival.record;
    if (!recent_ids_.Insert(record.key.value)) {
      ++counts[Fate::kDuplicate];
    } else if (texts_.erased().Covers(record)) {
      ++counts[Fate::kErased];
    } else if (mutes.has_authors() &&
               mutes.CoversAuthor(record.post.author, record.post.handle, TiesOf(record.post))) {
      ++counts[Fate::kMuted];
    } else {
      ++counts[Fate::kAccepted];
      counts.late += arrival.late ? 1 : 0;
      counts.backfill += arrival.backfill ? 1 : 0;
      counts.retimed += arrival.retimed ? 1 : 0;
      if (admitted++ != i) arrivals[admitted - 1] = arrival;
    }
  }
  arrivals.resize(admitted);
}

}  // namespace groundswell::engine
