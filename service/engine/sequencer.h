#pragma once
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/journal.h"
#include "core/record.h"
#include "core/result.h"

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
// partition's releases. So it does not matter how partitions interleave or how batches are cut.
// A copy shares the records.
class Sequencer {
 public:
  struct Progress {
    Position position;
    SliceId open_from;  // It holds this slice and all later ones.
  };

  explicit Sequencer(const SequencerOptions& options) : options_(options) {}

  // Takes effect once the partition has been read up to the release's position.
  void Add(const Release& release);
  // Takes the posts and erasures, and passes over the rest. Requires a partition that a release
  // has introduced. Returns the latest slice that any of them joined.
  SliceId Add(const std::shared_ptr<const RecordBatch>& batch);
  // Goes on from another place in a partition, whose log was cut or made anew.
  void Reposition(PartitionId partition, Offset next);
  // The log has said that it holds no record from the partition's position up to `end`.
  void NoteEnd(PartitionId partition, Offset end) {
    partitions_.at(partition).position.empty_until = end;
  }
  // Nothing more will come.
  void Finish();

  // The earliest slice that no partition holds any longer.
  std::optional<OpenSlice> Seal();
  // Call when Seal gives nothing. If the slices that wait for the slowest partitions hold too many
  // records, as when clocks stand still, these releases let the earliest go.
  [[nodiscard]] std::vector<Release> Overflow() const;

  [[nodiscard]] std::map<PartitionId, Progress> Partitions() const;
  // While no partition has had more than one post, there is no clock and no open slice. This is
  // then the slice of the earliest, so that a timeout can release it.
  [[nodiscard]] std::optional<SliceId> OnlyFirstPosts() const;
  // All slices before this one have been sealed.
  [[nodiscard]] SliceId frontier() const { return frontier_; }
  [[nodiscard]] SliceId latest_open() const {
    return open_.empty() ? kBeforeAllSlices : open_.rbegin()->first;
  }
  [[nodiscard]] Time StartOf(SliceId slice) const;
  [[nodiscard]] std::size_t pending() const { return pending_; }
  // The records in open slices, a long one counting as several.
  [[nodiscard]] std::size_t load() const { return load_; }
  // Whether sorting the records by time first could have changed a slice. Not saved.
  [[nodiscard]] bool saw_disorder() const { return saw_disorder_; }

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
    std::map<Offset, SliceId> releases;  // Those that it has not reached.
  };

  void Take(Partition& partition, const Record& record, const Owner& owner);
  void TakeUntimed(Partition& partition, const Record& record, const Owner& owner);
  // Places the held post, if there is one, at its own time unless another is given.
  void SettleHeld(Partition& partition, std::optional<Time> instead);
  void Place(Partition& partition, Arrival arrival, const Owner& owner);
  void Join(SliceId id, const Arrival& arrival, const Owner& owner);
  void ApplyReleases(Partition& partition, Offset reached);
  static void OpenFrom(Partition& partition, SliceId slice);

  [[nodiscard]] SliceId SliceOf(Time time) const;
  [[nodiscard]] std::optional<Time> Now(const Partition& partition) const;

  SequencerOptions options_;
  std::map<PartitionId, Partition> partitions_;
  std::map<SliceId, OpenSlice> open_;
  SliceId frontier_ = kBeforeAllSlices;
  SliceId latest_joined_ = kBeforeAllSlices;  // During one Add.
  std::size_t pending_ = 0;
  std::size_t load_ = 0;
  bool saw_disorder_ = false;
};

}  // namespace groundswell::engine
