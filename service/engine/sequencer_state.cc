#include "codec/stored.h"
#include "engine/sequencer.h"
#include "ingest/batch_builder.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

using SavedArrival = proto::Sequencer::Arrival;

void Write(const Arrival& arrival, SavedArrival& out) {
  codec::Write(*arrival.record, *out.mutable_record());
  out.set_time(ToMillis(arrival.time));
  out.set_late(arrival.late);
  out.set_backfill(arrival.backfill);
  out.set_retimed(arrival.retimed);
}

OpenSlice Read(std::span<const SavedArrival* const> saved) {
  ingest::BatchBuilder builder({}, saved.size());
  for (const SavedArrival* arrival : saved) {
    const proto::Record& record = arrival->record();
    builder.Start({record.offset()}, codec::TimeIf(record.has_logged(), record.logged()));
    builder.Add(codec::Read(record));
  }
  OpenSlice slice{.owners = {std::make_shared<const RecordBatch>(std::move(builder).Finish({}))}};
  for (std::size_t i = 0; i < saved.size(); ++i) {
    slice.arrivals.push_back({.record = &slice.owners.front()->records[i],
                              .time = FromMillis(saved[i]->time()),
                              .late = saved[i]->late(),
                              .backfill = saved[i]->backfill(),
                              .retimed = saved[i]->retimed()});
    slice.load += slice.arrivals.back().Load();
  }
  return slice;
}

}  // namespace

void Sequencer::Save(proto::Sequencer& out) const {
  out.set_frontier(frontier_.value);
  for (const auto& [id, partition] : partitions_) {
    proto::Sequencer::Partition& saved = *out.add_partitions();
    saved.set_id(id.value);
    saved.set_next_offset(partition.position.next.value);
    saved.set_last_hash(partition.position.last_hash);
    saved.set_empty_until(partition.position.empty_until.value);
    if (partition.clock) saved.set_clock(ToMillis(*partition.clock));
    saved.set_timed(partition.timed);
    saved.set_open_from(partition.open_from.value);

    for (const auto& [end, sighting] : partition.sightings)
      codec::Write(JournalEntry(sighting), *saved.add_sightings());
    if (partition.held_owner) Write(partition.held, *saved.mutable_held());
    for (const auto& [offset, open_from] : partition.watermarks) {
      codec::Write(Watermark{id, offset, open_from}, *saved.add_watermarks());
    }
  }
  for (const auto& [id, slice] : open_) {
    proto::Sequencer::OpenSlice& saved = *out.add_open();
    saved.set_id(id.value);
    for (const Arrival& arrival : slice.arrivals) Write(arrival, *saved.add_arrivals());
  }
}

void Sequencer::Restore(const proto::Sequencer& saved) {
  frontier_ = {saved.frontier()};
  for (const proto::Sequencer::Partition& each : saved.partitions()) {
    Partition& partition = partitions_[{each.id()}];
    partition = {.position = {{each.next_offset()}, each.last_hash(), {each.empty_until()}},
                 .clock = codec::TimeIf(each.has_clock(), each.clock()),
                 .timed = each.timed(),
                 .open_from = {each.open_from()}};
    for (const proto::JournalEntry& entry : each.sightings()) {
      if (!entry.has_sighting()) continue;
      const auto sighting = std::get<Sighting>(codec::Read(entry));
      partition.sightings[sighting.end] = sighting;
    }
    if (each.has_held()) {
      const OpenSlice held = Read(std::array{&each.held()});
      partition.held = held.arrivals.front();
      partition.held_owner = held.owners.front();
      ++pending_;
    }
    for (const auto& watermark : each.watermarks()) {
      partition.watermarks[{watermark.offset()}] = {watermark.open_from()};
    }
  }
  for (const proto::Sequencer::OpenSlice& each : saved.open()) {
    const auto count = static_cast<std::size_t>(each.arrivals_size());
    OpenSlice& slice = open_[{each.id()}] = Read({each.arrivals().data(), count});
    slice.id = {each.id()};
    pending_ += count;
    load_ += slice.load;
  }
}

}  // namespace groundswell::engine
