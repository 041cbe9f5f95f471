#pragma once
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/journal.h"
#include "core/record.h"
#include "core/result.h"
#include "engine/progress.h"

namespace groundswell::proto {
class Sequencer;
}

namespace groundswell::engine {

struct SequencerOptions {
  Duration slice{1000};
  Duration allowed_delay{5000};
  // In the slices of one allowed delay. A long record counts as several.
  std::size_t most_open_records = 250'000;
};

// A post or an erasure, with the time that it counts at.
struct Arrival {
  const Record* record = nullptr;
  Time time;
  bool late = false;
  bool backfill = false;
  bool retimed = false;

  // The memory that it takes, in usual posts.
  [[nodiscard]] std::size_t Load() const {
    return 1 +
           (record->post.text.size() + record->post.url.size() + record->tokens.size_bytes()) / 512;
  }
};

struct OpenSlice {
  SliceId id;
  std::size_t load = 0;
  std::vector<Arrival> arrivals;                           // In no order.
  std::vector<std::shared_ptr<const RecordBatch>> owners;  // They keep the records alive.
};

// Sorts records into slices of event time, and says when a slice can get no more.
//
// A record's slice depends only on what came before it in its own partition, and on that
// partition's watermarks. So it does not matter how partitions interleave or how batches are cut.
// A copy shares the records.
class Sequencer {
 public:
  explicit Sequencer(const SequencerOptions& options) : options_(options) {}

  // Takes effect once the partition has been read up to the watermark's offset.
  void Add(const Watermark& watermark);
  // Takes the posts and erasures, and passes over the rest. Requires a partition that a watermark
  // has introduced.
  void Add(const std::shared_ptr<const RecordBatch>& batch);
  // Requires it before its records. False if those have been sighted before.
  bool Add(const Sighting& sighting);
  // Goes on from another place in a partition, whose log was cut or made anew.
  void Reposition(const Seek& seek);
  // Nothing more will come.
  void Finish();

  // The earliest slice that no partition holds any longer.
  std::optional<OpenSlice> Seal();
  // Call when Seal gives nothing. If the slices that wait for the slowest partitions hold too many
  // records, as when clocks stand still, these watermarks let the earliest go.
  [[nodiscard]] std::vector<Watermark> Overflow() const;

  // All but the counts and the time.
  [[nodiscard]] Progress TakeProgress() const;
  [[nodiscard]] bool Knows(PartitionId partition) const { return partitions_.contains(partition); }
  // All slices before this one have been sealed.
  [[nodiscard]] SliceId frontier() const { return frontier_; }
  [[nodiscard]] Time StartOf(SliceId slice) const;
  [[nodiscard]] std::size_t pending() const { return pending_; }
  // The records in open slices, a long one counting as several.
  [[nodiscard]] std::size_t load() const { return load_; }

  void Save(proto::Sequencer& out) const;
  void Restore(const proto::Sequencer& saved);

 private:
  using Owner = std::shared_ptr<const RecordBatch>;

  struct Partition {
    Position position;
    std::optional<Time> clock;  // Its latest time so far.
    bool timed = false;         // Some record of it has had a time.
    SliceId open_from = kBeforeAllSlices;

    Arrival held;  // The first, or far ahead of the clock: it waits for the next to agree.
    Owner held_owner;
    std::map<Offset, SliceId> watermarks;  // Those that it has not reached.
    std::map<Offset, Sighting> sightings;  // Likewise, by their ends.
  };

  void Take(Partition& partition, const Record& record, const Owner& owner);
  // When it entered the log, which cannot be after it was read.
  static std::optional<Time> LoggedAt(const Partition& partition, const Record& record);
  void TakeUntimed(Partition& partition, const Record& record, const Owner& owner);
  // Places the held post, if there is one, at its own time unless another is given.
  void SettleHeld(Partition& partition, std::optional<Time> instead);
  void Place(Partition& partition, Arrival arrival, const Owner& owner);
  void Join(SliceId id, const Arrival& arrival, const Owner& owner);
  void ApplyWatermarks(Partition& partition, Offset reached);
  static void OpenFrom(Partition& partition, SliceId slice);

  [[nodiscard]] std::optional<SliceId> OnlyFirstPosts() const;
  [[nodiscard]] SliceId SliceOf(Time time) const;
  [[nodiscard]] std::optional<Time> Now(const Partition& partition) const;

  SequencerOptions options_;
  std::map<PartitionId, Partition> partitions_;
  std::map<SliceId, OpenSlice> open_;
  SliceId frontier_ = kBeforeAllSlices;
  SliceId latest_joined_ = kBeforeAllSlices;  // Since the last batch began.
  std::size_t pending_ = 0;
  std::size_t load_ = 0;
  bool saw_disorder_ = false;
};

}  // namespace groundswell::engine
