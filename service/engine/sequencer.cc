#include "engine/sequencer.h"

#include <algorithm>
#include <limits>

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;

constexpr Duration kMostAheadOfLog = 1min;
constexpr Duration kLargestUnconfirmedJump = 1h;
constexpr Duration kBackfillAfter = 1h;
// Posts in a file with no times are spaced at 10 a second from here.
constexpr Time kUntimedStart = std::chrono::sys_days{std::chrono::year{2000} / 1 / 1};
constexpr Duration kUntimedGap = 100ms;
constexpr SliceId kAfterAllSlices{std::numeric_limits<std::int64_t>::max()};

}  // namespace

void Sequencer::Add(const Watermark& watermark) {
  const auto [found, is_new] = partitions_.try_emplace(watermark.partition);
  Partition& partition = found->second;
  if (is_new) {
    partition.position.next = watermark.offset;
    partition.open_from = frontier_;
  }
  SliceId& open_from =
      partition.watermarks.try_emplace(watermark.offset, kBeforeAllSlices).first->second;
  open_from = std::max(open_from, watermark.open_from);
  ApplyWatermarks(partition, partition.position.next);
}

void Sequencer::Add(const std::shared_ptr<const RecordBatch>& batch) {
  CHECK(Knows(batch->partition));
  Partition& partition = partitions_[batch->partition];
  latest_joined_ = kBeforeAllSlices;
  for (const Record& record : batch->records) {
    ApplyWatermarks(partition, record.offset);
    if (record.fate == Fate::kAccepted || IsAmendment(record.fate)) {
      ++pending_;
      Take(partition, record, batch);
    }
  }
  partition.position = batch->end;
  ApplyWatermarks(partition, batch->end.next);
  partition.sightings.erase(partition.sightings.begin(),
                            partition.sightings.upper_bound(batch->end.next));
}

bool Sequencer::Add(const Sighting& sighting) {
  CHECK(Knows(sighting.partition));
  auto& sightings = partitions_[sighting.partition].sightings;
  return sightings.lower_bound(sighting.end) == sightings.end() &&
         sightings.emplace(sighting.end, sighting).second;
}

std::optional<Time> Sequencer::LoggedAt(const Partition& partition, const Record& record) {
  const auto seen = partition.sightings.upper_bound(record.offset);
  if (!record.logged || seen == partition.sightings.end() || record.offset < seen->second.begin)
    return record.logged;
  return std::min(*record.logged, seen->second.time);
}

void Sequencer::Reposition(const Seek& seek) {
  CHECK(Knows(seek.partition));
  Partition& moved = partitions_[seek.partition];
  ApplyWatermarks(moved, {std::numeric_limits<std::int64_t>::max()});
  moved.sightings.clear();
  moved.position = {.next = seek.next};
}

void Sequencer::Finish() {
  for (auto& [id, partition] : partitions_) {
    SettleHeld(partition, Now(partition));
    partition.open_from = kAfterAllSlices;
  }
}

void Sequencer::Take(Partition& partition, const Record& record, const Owner& owner) {
  if (!record.post.time) return TakeUntimed(partition, record, owner);
  Arrival arrival{.record = &record, .time = *record.post.time};
  if (const auto logged = LoggedAt(partition, record);
      logged && arrival.time > *logged + kMostAheadOfLog) {
    arrival.time = *logged;
    arrival.retimed = true;
  }
  if (!partition.timed && partition.clock) saw_disorder_ = true;
  partition.timed = true;
  const bool agrees = arrival.time >= partition.held.time - kLargestUnconfirmedJump;
  SettleHeld(partition,
             agrees ? std::nullopt : std::optional(Now(partition).value_or(arrival.time)));
  const auto now = Now(partition);
  if (!now || arrival.time > *now + kLargestUnconfirmedJump) {
    partition.held = arrival;
    partition.held_owner = owner;
    return;
  }
  Place(partition, arrival, owner);
}

void Sequencer::TakeUntimed(Partition& partition, const Record& record, const Owner& owner) {
  if (!Now(partition)) SettleHeld(partition, std::nullopt);
  const auto now = Now(partition);
  if (record.fate != Fate::kAccepted && !now) {
    // It may stand before a recording, so it must not set the clock to today.
    return Join(partition.open_from, {.record = &record}, owner);
  }
  Arrival arrival{.record = &record};
  if (partition.timed || record.fate != Fate::kAccepted) {
    arrival.time = *now;
  } else if (const auto logged = LoggedAt(partition, record)) {
    arrival.time = *logged;
  } else {
    arrival.time = partition.clock ? *partition.clock + kUntimedGap : kUntimedStart;
  }
  Place(partition, arrival, owner);
}

void Sequencer::SettleHeld(Partition& partition, std::optional<Time> instead) {
  if (!partition.held_owner) return;
  if (instead) {
    partition.held.time = *instead;
    partition.held.retimed = true;
  }
  Place(partition, partition.held, std::exchange(partition.held_owner, nullptr));
}

void Sequencer::Place(Partition& partition, Arrival arrival, const Owner& owner) {
  SliceId slice = SliceOf(arrival.time);
  if (slice < partition.open_from) {
    slice = partition.open_from;
    arrival.late = true;
    arrival.backfill = arrival.time < StartOf(slice) - kBackfillAfter;
  }
  saw_disorder_ = saw_disorder_ || arrival.late || arrival.retimed;
  Join(slice, arrival, owner);
  if (!partition.clock || arrival.time > *partition.clock) {
    partition.clock = arrival.time;
    OpenFrom(partition, SliceOf(arrival.time - options_.allowed_delay));
  }
}

void Sequencer::Join(SliceId id, const Arrival& arrival, const Owner& owner) {
  const bool is_last = !open_.empty() && open_.rbegin()->first == id;
  OpenSlice& slice = is_last ? open_.rbegin()->second : open_[id];
  slice.id = id;
  slice.arrivals.push_back(arrival);
  slice.load += arrival.Load();
  load_ += arrival.Load();
  if (slice.owners.empty() || slice.owners.back() != owner) slice.owners.push_back(owner);
  latest_joined_ = std::max(latest_joined_, id);
}

void Sequencer::ApplyWatermarks(Partition& partition, Offset reached) {
  auto& watermarks = partition.watermarks;
  for (; !watermarks.empty() && watermarks.begin()->first <= reached;
       watermarks.erase(watermarks.begin())) {
    const SliceId open_from = watermarks.begin()->second;
    // The other partitions have come this far, which confirms a held post as well as its next.
    if (partition.held.time <= StartOf(open_from) + kLargestUnconfirmedJump) {
      SettleHeld(partition, std::nullopt);
    }
    OpenFrom(partition, open_from);
  }
}

void Sequencer::OpenFrom(Partition& partition, SliceId slice) {
  partition.open_from = std::max(partition.open_from, slice);
}

std::optional<OpenSlice> Sequencer::Seal() {
  if (partitions_.empty()) return std::nullopt;
  SliceId held_from = kAfterAllSlices;
  for (const auto& [id, partition] : partitions_)
    held_from = std::min(held_from, partition.open_from);
  if (open_.empty() || open_.begin()->first >= held_from) {
    frontier_ = std::max(frontier_, held_from);
    return std::nullopt;
  }
  OpenSlice sealed = std::move(open_.extract(open_.begin()).mapped());
  frontier_ = {sealed.id.value + 1};
  pending_ -= sealed.arrivals.size();
  load_ -= sealed.load;
  return sealed;
}

// Later slices do not count. Only partitions that are ahead fill those, and they can be made to
// wait.
std::vector<Watermark> Sequencer::Overflow() const {
  if (load_ <= options_.most_open_records) return {};
  const SliceId last{frontier_.value + options_.allowed_delay / options_.slice + 1};
  std::size_t load = 0;
  for (auto slice = open_.begin(), end = open_.upper_bound(last); slice != end; ++slice)
    load += slice->second.load;
  if (load <= options_.most_open_records) return {};
  const SliceId next{open_.begin()->first.value + 1};
  std::vector<Watermark> watermarks;
  for (const auto& [id, partition] : partitions_) {
    if (partition.open_from < next) watermarks.push_back({id, partition.position.next, next});
  }
  return watermarks;
}

std::optional<SliceId> Sequencer::OnlyFirstPosts() const {
  std::optional<SliceId> earliest;
  for (const auto& [id, partition] : partitions_) {
    if (Now(partition)) return std::nullopt;
    const SliceId slice = SliceOf(partition.held.time);
    if (partition.held_owner) earliest = std::min(earliest.value_or(slice), slice);
  }
  return earliest;
}

Progress Sequencer::TakeProgress() const {
  Progress progress{.frontier = frontier_,
                    .latest_open = open_.empty() ? kBeforeAllSlices : open_.rbegin()->first,
                    .latest_joined = latest_joined_,
                    .only_first_posts = OnlyFirstPosts(),
                    .pending = pending_,
                    .crowded = load_ > options_.most_open_records / 4,
                    .saw_disorder = saw_disorder_};
  progress.partitions.reserve(partitions_.size());
  for (const auto& [id, partition] : partitions_)
    progress.partitions.push_back({id, partition.position, partition.open_from});
  return progress;
}

// Times before the epoch only arise as "a time less the allowed delay", and share one slice.
SliceId Sequencer::SliceOf(Time time) const {
  return {time < Time{} ? -1 : time.time_since_epoch() / options_.slice};
}

Time Sequencer::StartOf(SliceId slice) const {
  return Time{options_.slice * std::max<std::int64_t>(slice.value, -1)};
}

// Watermarks carry a quiet partition along with the others.
std::optional<Time> Sequencer::Now(const Partition& partition) const {
  if (partition.open_from.value < 0) return partition.clock;
  return std::max(partition.clock.value_or(Time{}), StartOf(partition.open_from));
}

}  // namespace groundswell::engine
