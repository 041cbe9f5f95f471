#include "engine/watch_set.h"

#include <algorithm>

#include "formats/stored.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {

WatchSet::Entry WatchSet::MakeEntry(const Watch& watch, std::size_t memory_bytes) const {
  auto model = models::CreateBurstModel({.memory_bytes = memory_bytes, .watch = true}, context_);
  return {.watch = watch, .memory_bytes = memory_bytes, .model = std::move(model).value()};
}

std::vector<std::string> WatchSet::Replace(std::span<const Watch> watches) {
  std::vector<Entry> kept(watches.size());
  std::vector<std::string> lost;
  std::size_t large = 0;
  for (Entry& entry : entries_) {
    const auto same = std::ranges::lower_bound(watches, entry.watch.id, {}, &Watch::id);
    if (same == watches.end() || same->id != entry.watch.id || same->filter != entry.watch.filter) {
      lost.push_back(entry.watch.id);
      continue;
    }
    large += entry.memory_bytes == kLargeWatchBytes ? 1 : 0;
    entry.watch = *same;
    kept[same - watches.begin()] = std::move(entry);
  }
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (kept[i].model) continue;
    kept[i] = MakeEntry(watches[i], large++ < kLargeWatches ? kLargeWatchBytes : kSmallWatchBytes);
  }
  entries_ = std::move(kept);
  Index();
  return lost;
}

void WatchSet::Index() {
  std::vector<Watch> watches;
  due_.clear();
  for (Entry& entry : entries_) {
    entry.model->SetSensitivity(entry.watch.sensitivity);
    if (!entry.started || entry.model->HasActive()) due_.push_back(watches.size());
    watches.push_back(entry.watch);
  }
  matcher_ = WatchMatcher(watches);
}

void WatchSet::Learn(const Slice& slice, std::span<const Record* const> records,
                     const Report& report) {
  if (entries_.empty()) return;
  for (std::size_t i = 0; i < records.size(); ++i) {
    matcher_.Match(*records[i], matches_);
    for (const std::uint32_t index : matches_) {
      if (entries_[index].matched.empty()) due_.push_back(index);
      entries_[index].matched.push_back(slice.posts[i]);
    }
  }
  std::ranges::sort(due_);
  due_.erase(std::ranges::unique(due_).begin(), due_.end());
  for (const std::uint32_t index : due_) {
    Entry& entry = entries_[index];
    if (entry.started && entry.matched.empty() && !entry.model->HasActive()) continue;
    entry.started = true;
    outcome_.Clear();
    entry.model->Learn({.time = slice.time, .posts = entry.matched}, outcome_);
    entry.matches += entry.matched.size();
    entry.matched.clear();
    report(entry.watch, outcome_);
  }
  std::erase_if(due_, [this](std::uint32_t index) { return !entries_[index].model->HasActive(); });
}

void WatchSet::ForEach(const std::function<void(models::BurstModel&, models::Outcome&)>& change,
                       const Report& report) {
  for (Entry& entry : entries_) {
    outcome_.Clear();
    change(*entry.model, outcome_);
    report(entry.watch, outcome_);
  }
}

const models::BurstModel* WatchSet::Find(std::string_view id) const {
  const auto id_of = [](const Entry& entry) { return std::string_view(entry.watch.id); };
  const auto found = std::ranges::lower_bound(entries_, id, {}, id_of);
  return found != entries_.end() && id_of(*found) == id ? found->model.get() : nullptr;
}

FrozenState::Saver WatchSet::Freeze() const {
  proto::Watches watches;
  std::vector<std::shared_ptr<const models::BurstModel>> copies;
  for (const Entry& entry : entries_) {
    proto::Watches::State& saved = *watches.add_states();
    formats::Write(entry.watch, *saved.mutable_watch());
    saved.set_memory_bytes(entry.memory_bytes);
    saved.set_matches(entry.matches);
    saved.set_started(entry.started);
    copies.push_back(entry.model->CopyForSaving());
  }
  return [watches = std::move(watches), copies = std::move(copies)]() mutable {
    for (int i = 0; i < watches.states_size(); ++i) {
      watches.mutable_states(i)->set_model(std::exchange(copies[i], nullptr)->Save());
    }
    return watches.SerializeAsString();
  };
}

Status WatchSet::Restore(const proto::Watches& saved) {
  for (const proto::Watches::State& each : saved.states()) {
    const std::size_t memory_bytes = std::max<std::size_t>(each.memory_bytes(), kSmallWatchBytes);
    entries_.push_back(MakeEntry(formats::Read(each.watch()), memory_bytes));
    entries_.back().matches = each.matches();
    entries_.back().started = each.started();
    RETURN_IF_ERROR(entries_.back().model->Restore(each.model()));
  }
  Index();
  return {};
}

}  // namespace groundswell::engine
