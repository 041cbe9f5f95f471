#include "detect/watch_set.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "codec/stored.h"
#include "proto/watches.pb.h"

namespace groundswell::detect {

WatchSet::Entry& WatchSet::Add(std::shared_ptr<const Watch> watch) {
  Entry& entry = entries_[watch->id];
  entry.detector = CreateDetector({.memory_bytes = bytes_each_, .watch = true}, context_).value();
  entry.detector->SetSensitivity(watch->sensitivity);
  entry.slot = matcher_.Add(watch->filter);
  entry.watch = std::move(watch);

  by_slot_.resize(std::max<std::size_t>(by_slot_.size(), entry.slot + 1));
  by_slot_[entry.slot] = &entry;
  due_.push_back(&entry);
  return entry;
}

std::size_t WatchSet::BytesEach(std::size_t watches) const {
  return std::clamp(std::bit_floor(memory_bytes_ / std::max<std::size_t>(watches, 1)),
                    kLeastBytesEach, kMostBytesEach);
}

void WatchSet::ShareMemory() {
  const std::size_t share = BytesEach(entries_.size());
  if (std::exchange(bytes_each_, share) == share) return;
  for (auto& [id, entry] : entries_) entry.detector->SetMemory(share);
}

void WatchSet::Upsert(std::shared_ptr<const Watch> watch) {
  const auto found = entries_.find(watch->id);
  if (found == entries_.end()) {
    Add(std::move(watch));
    return;
  }
  found->second.detector->SetSensitivity(watch->sensitivity);
  found->second.watch = std::move(watch);
}

void WatchSet::Remove(const std::string& id) {
  Entry& entry = entries_.at(id);
  matcher_.Remove(entry.slot);
  std::erase(due_, &entry);
  entries_.erase(id);
}

void WatchSet::Learn(const Slice& slice, std::span<const Record* const> records,
                     const Report& report) {
  effort_.Pass(slice.time - std::exchange(now_, slice.time));
  const WatchConditions conditions{clock_.Advance(slice.time, slice.posts.size()), effort_.Gate(),
                                   clock_.SecondsOf(slice.posts.size())};
  if (entries_.empty()) return;
  ShareMemory();
  for (std::size_t i = 0; i < records.size(); ++i) {
    matcher_.Match(*records[i], matches_);
    for (const WatchMatcher::Slot slot : matches_) {
      if (by_slot_[slot]->matched.empty()) due_.push_back(by_slot_[slot]);
      by_slot_[slot]->matched.push_back(slice.posts[i]);
    }
  }
  std::ranges::sort(due_, {}, [](const Entry* entry) -> const auto& { return entry->watch->id; });
  due_.erase(std::ranges::unique(due_).begin(), due_.end());

  for (Entry* const entry : due_) {
    if (entry->started && entry->matched.empty() && !entry->detector->HasActive()) continue;
    entry->started = true;
    outcome_.Clear();
    entry->detector->LearnMatches({slice.time, entry->matched}, conditions, outcome_);
    // Many watches get more effort than one, but less than in proportion.
    effort_.recent += outcome_.examined / std::sqrt(entries_.size());
    entry->matches += entry->matched.size();
    entry->matched.clear();
    report(*entry->watch, *entry->detector, outcome_);
  }
  std::erase_if(due_, [](const Entry* entry) { return !entry->detector->HasActive(); });
}

void WatchSet::ForEach(const std::function<void(Detector&, Outcome&)>& change,
                       const Report& report) {
  for (auto& [id, entry] : entries_) {
    outcome_.Clear();
    change(*entry.detector, outcome_);
    report(*entry.watch, *entry.detector, outcome_);
  }
}

const Detector* WatchSet::Find(std::string_view id) const {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : found->second.detector.get();
}

std::function<std::string()> WatchSet::Freeze() const {
  proto::Watches watches;
  clock_.Save(*watches.mutable_clock());
  watches.set_effort(effort_.recent);
  watches.set_now(ToMillis(now_));
  std::vector<std::shared_ptr<const Detector>> copies;
  for (const auto& [id, entry] : entries_) {
    proto::Watches::State& saved = *watches.add_states();
    codec::Write(*entry.watch, *saved.mutable_watch());
    saved.set_matches(entry.matches);
    saved.set_started(entry.started);
    copies.push_back(entry.detector->CopyForSaving());
  }
  return [watches = std::move(watches), copies = std::move(copies)]() mutable {
    for (int i = 0; i < watches.states_size(); ++i) {
      watches.mutable_states(i)->set_detector(std::exchange(copies[i], nullptr)->Save());
    }
    return watches.SerializeAsString();
  };
}

Status WatchSet::Restore(std::string_view bytes) {
  const Error damaged{Code::kDamaged, "the stored watches are damaged"};
  proto::Watches saved;
  if (!codec::Parse(bytes, saved)) return damaged;
  clock_.Restore(saved.clock());
  effort_.recent = saved.effort();
  now_ = FromMillis(saved.now());
  bytes_each_ = BytesEach(saved.states_size());
  for (const proto::Watches::State& each : saved.states()) {
    if (entries_.contains(each.watch().id())) return damaged;
    Entry& entry = Add(std::make_shared<const Watch>(codec::Read(each.watch())));
    entry.matches = each.matches();
    entry.started = each.started();
    RETURN_IF_ERROR(entry.detector->Restore(each.detector()));
  }
  return {};
}

}  // namespace groundswell::detect
