#include "detect/watch_set.h"

#include <algorithm>
#include <utility>

#include "codec/stored.h"
#include "proto/watches.pb.h"

namespace groundswell::detect {

WatchSet::Entry& WatchSet::Add(std::shared_ptr<const Watch> watch, std::size_t memory_bytes) {
  Entry& entry = entries_[watch->id];
  entry.memory_bytes = memory_bytes;
  entry.detector = CreateDetector({.memory_bytes = memory_bytes, .watch = true}, context_).value();
  entry.detector->SetSensitivity(watch->sensitivity);
  entry.slot = matcher_.Add(watch->filter);
  entry.watch = std::move(watch);

  large_ += memory_bytes == kLargeWatchBytes ? 1 : 0;
  by_slot_.resize(std::max<std::size_t>(by_slot_.size(), entry.slot + 1));
  by_slot_[entry.slot] = &entry;
  due_.push_back(&entry);
  return entry;
}

void WatchSet::Upsert(std::shared_ptr<const Watch> watch) {
  const auto found = entries_.find(watch->id);
  if (found == entries_.end()) {
    Add(std::move(watch), large_ < kLargeWatches ? kLargeWatchBytes : kSmallWatchBytes);
    return;
  }
  found->second.detector->SetSensitivity(watch->sensitivity);
  found->second.watch = std::move(watch);
}

void WatchSet::Remove(const std::string& id) {
  Entry& entry = entries_.at(id);
  large_ -= entry.memory_bytes == kLargeWatchBytes ? 1 : 0;
  matcher_.Remove(entry.slot);
  std::erase(due_, &entry);
  entries_.erase(id);
}

void WatchSet::Learn(const Slice& slice, std::span<const Record* const> records,
                     const Report& report) {
  if (entries_.empty()) return;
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
    entry->detector->Learn({.time = slice.time, .posts = entry->matched}, outcome_);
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
  std::vector<std::shared_ptr<const Detector>> copies;
  for (const auto& [id, entry] : entries_) {
    proto::Watches::State& saved = *watches.add_states();
    codec::Write(*entry.watch, *saved.mutable_watch());
    saved.set_memory_bytes(entry.memory_bytes);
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
  for (const proto::Watches::State& each : saved.states()) {
    if (entries_.contains(each.watch().id())) return damaged;
    Entry& entry = Add(std::make_shared<const Watch>(codec::Read(each.watch())),
                       std::max<std::size_t>(each.memory_bytes(), kSmallWatchBytes));
    entry.matches = each.matches();
    entry.started = each.started();
    RETURN_IF_ERROR(entry.detector->Restore(each.detector()));
  }
  return {};
}

}  // namespace groundswell::detect
