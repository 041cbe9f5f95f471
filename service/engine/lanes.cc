#include "engine/lanes.h"

#include <fmt/core.h>

#include <algorithm>

#include "codec/stored.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {

Lanes::Lanes(std::size_t memory_budget) : memory_budget_(memory_budget) {
  for (std::uint64_t lane = 0; lane < ids_.size(); ++lane) ids_[lane].lane = lane;
}

std::size_t Lanes::MemoryFor(std::uint64_t lane, bool has_state, std::size_t share) {
  if (!has_state || memory_bytes_[lane] == 0) memory_bytes_[lane] = share;
  return memory_bytes_[lane];
}

std::vector<std::uint64_t> Lanes::Issued() const {
  std::vector<std::uint64_t> issued;
  issued.reserve(ids_.size());
  for (const TopicIds& ids : ids_) issued.push_back(ids.issued);
  return issued;
}

void Lanes::Skip(std::span<const std::uint64_t> issued) {
  for (std::size_t lane = 0; lane < std::min(issued.size(), ids_.size()); ++lane)
    ids_[lane].issued = std::max(ids_[lane].issued, issued[lane]);
}

std::string Lanes::Save() const {
  proto::Models saved;
  for (const TopicIds& ids : ids_) saved.add_topic_ids_issued(ids.issued);
  saved.mutable_memory_bytes()->Add(memory_bytes_.begin(), memory_bytes_.end());
  saved.set_memory_budget(memory_budget_);
  return saved.SerializeAsString();
}

Status Lanes::Restore(std::string_view bytes) {
  proto::Models saved;
  constexpr int kLanes = TopicIds::kLanes;
  if (!codec::Parse(bytes, saved) || saved.topic_ids_issued_size() != kLanes ||
      saved.memory_bytes_size() != kLanes) {
    return Error{Code::kDamaged, "the stored topic ids are damaged"};
  }
  if (saved.memory_budget() > memory_budget_) {
    return Error{Code::kInvalidConfig,
                 fmt::format("memory_budget: the stored state needs at least {}MiB; keep that, or "
                             "start afresh in another data directory",
                             saved.memory_budget() >> 20)};
  }
  for (int lane = 0; lane < kLanes; ++lane) {
    ids_[lane].issued = saved.topic_ids_issued(lane);
    if (saved.memory_budget() == memory_budget_) memory_bytes_[lane] = saved.memory_bytes(lane);
  }
  return {};
}

}  // namespace groundswell::engine
