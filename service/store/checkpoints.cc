#include "store/checkpoints.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/hash.h"
#include "proto/store.pb.h"
#include "store/messages.h"

namespace groundswell::store {
namespace {

constexpr std::size_t kPieceBytes = 1 << 20;

Key HeadKey(Generation generation) { return Key(Table::kCheckpoint, generation.value, 0U); }

// It stands apart from the checkpoint's file, so that a damaged checkpoint is still known of.
Key ListKey(Generation generation) { return Key(Table::kMeta, "checkpoint/", generation.value); }

}  // namespace

Result<std::vector<Generation>> Checkpoints::List() const {
  std::vector<Generation> all;
  const Key list(Table::kMeta, "checkpoint/");
  RETURN_IF_ERROR(db_.Scan(list, list.End(), Order::kDescending, [&](const Key& key, auto) {
    all.push_back({Key::FromBytes(key.bytes().substr(list.bytes().size() - 1)).Number(0)});
    return true;
  }));
  return all;
}

Result<Checkpoint> Checkpoints::Load(Generation generation) const {
  const Error damaged{Code::kDamaged, fmt::format("checkpoint {} is damaged", generation.value)};
  ASSIGN_OR_RETURN(const auto head, GetMessage<proto::CheckpointHead>(db_, HeadKey(generation)));
  if (!head) return damaged;
  Checkpoint checkpoint;
  std::uint64_t piece = 1;
  for (const auto& part : head->parts()) {
    std::string& bytes = checkpoint[part.name()];
    bytes.reserve(part.size());
    const Key from(Table::kCheckpoint, generation.value, piece);
    piece += (part.size() + kPieceBytes - 1) / kPieceBytes;
    const Key to(Table::kCheckpoint, generation.value, piece);
    RETURN_IF_ERROR(db_.Scan(from, to, Order::kAscending, [&bytes](const Key&, auto value) {
      bytes += value;
      return true;
    }));
    if (bytes.size() != part.size() || Hash(bytes) != part.xxh3()) return damaged;
  }
  return checkpoint;
}

Result<std::vector<JournalEntry>> Checkpoints::JournalSince(Generation generation) const {
  std::vector<JournalEntry> entries;
  RETURN_IF_ERROR(ScanMessages<proto::JournalEntry>(db_, Key(Table::kJournal, generation.value),
                                                    Key(Table::kJournal).End(), Order::kAscending,
                                                    [&entries](const Key&, const auto& entry) {
                                                      entries.push_back(codec::Read(entry));
                                                      return true;
                                                    }));
  return entries;
}

Status Checkpoints::Write(Generation generation, const Checkpoint& checkpoint, Offset log_position,
                          std::optional<Generation> previous) {
  proto::CheckpointHead head;
  head.set_log_position(log_position.value);
  std::vector<std::pair<Key, std::string_view>> entries = {{HeadKey(generation), {}}};
  for (const auto& [name, bytes] : checkpoint) {
    auto& part = *head.add_parts();
    part.set_name(name);
    part.set_size(bytes.size());
    part.set_xxh3(Hash(bytes));
    for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
      entries.emplace_back(Key(Table::kCheckpoint, generation.value, entries.size()),
                           std::string_view(bytes).substr(at, kPieceBytes));
    }
  }
  const std::string head_bytes = head.SerializeAsString();
  entries.front().second = head_bytes;
  // First its number must be durable, or a restart could give that to another.
  Batch claim;
  claim.Delete(ListKey(generation));
  RETURN_IF_ERROR(db_.Write(claim, Sync::kNow));
  RETURN_IF_ERROR(db_.AddFile(entries));

  Batch listing;
  listing.Put(ListKey(generation), {});
  RETURN_IF_ERROR(db_.Write(listing, Sync::kNow));
  return previous ? DropAllBut(*previous, generation) : Status();
}

Status Checkpoints::DropAllBut(Generation older, Generation newer) {
  ASSIGN_OR_RETURN(const auto head, GetMessage<proto::CheckpointHead>(db_, HeadKey(older)));
  ASSIGN_OR_RETURN(const auto listed, List());
  Batch batch;
  for (const Generation each : listed) {
    if (each != older && each != newer) batch.Delete(ListKey(each));
  }
  batch.DeleteRange(Key(Table::kJournal), Key(Table::kJournal, older.value));
  // A chunk's key is the offset after it.
  const Key needed(Table::kLog, static_cast<std::uint64_t>(head ? head->log_position() : 0) + 1);
  if (head && head->log_position() > 0) batch.DeleteRange(Key(Table::kLog), needed);
  RETURN_IF_ERROR(db_.Write(batch, Sync::kNow));
  RETURN_IF_ERROR(db_.DropFiles(Key(Table::kLog), needed));
  RETURN_IF_ERROR(db_.DropFiles(Key(Table::kCheckpoint), Key(Table::kCheckpoint, older.value)));
  return db_.DropFiles(Key(Table::kCheckpoint, older.value + 1),
                       Key(Table::kCheckpoint, newer.value));
}

void Checkpoints::AddToJournal(Generation generation, const JournalEntry& entry,
                               std::uint64_t& step, Batch& batch) {
  // Format 1 filed watermarks under 0 and rules under 1, so those come out before these.
  constexpr std::uint64_t kErasures = 2;
  constexpr std::uint64_t kSteps = 3;
  const auto key = [&]() {
    if (const auto* erasure = std::get_if<Erasure>(&entry)) {
      return Key(Table::kJournal, generation.value, kErasures,
                 static_cast<std::uint64_t>(erasure->of), erasure->key);
    }
    if (const auto* watermark = std::get_if<Watermark>(&entry)) {
      return Key(Table::kJournal, generation.value, kSteps, step,
                 static_cast<std::uint64_t>(watermark->partition.value),
                 static_cast<std::uint64_t>(watermark->offset.value));
    }
    return Key(Table::kJournal, generation.value, kSteps, ++step);
  };
  proto::JournalEntry stored;
  codec::Write(entry, stored);
  batch.Put(key(), stored.SerializeAsString());
}

}  // namespace groundswell::store
