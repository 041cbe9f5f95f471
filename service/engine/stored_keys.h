#pragma once
#include <span>

#include "core/recent_keys.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {

inline void SaveKeys(const KeyQueue& keys, proto::RecentKeys& out) {
  out.mutable_keys()->Reserve(static_cast<int>(keys.size()));
  for (std::size_t i = 0; i < keys.size(); ++i) out.add_keys(keys[i]);
}

inline std::span<const std::uint64_t> KeysOf(const proto::RecentKeys& saved) {
  return {saved.keys().data(), static_cast<std::size_t>(saved.keys_size())};
}

}  // namespace groundswell::engine
