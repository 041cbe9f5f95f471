#pragma once
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "core/columns.h"
#include "detect/portrait.h"
#include "detect/surprise.h"
#include "detect/window.h"
#include "proto/detector.pb.h"

// What the parts of the detector share to save and restore themselves.
namespace groundswell::detect {

inline void SaveRate(Rate rate, proto::Rate& saved) {
  saved.set_count(rate.count);
  saved.set_span(rate.span);
}
inline Rate RestoreRate(const proto::Rate& saved) { return {saved.count(), saved.span()}; }

inline void SaveSource(const Source& source, proto::Sources& saved) {
  saved.add_seq(source.seq.value);
  saved.add_key(source.key.value);
  saved.add_author(source.author.value);
  saved.add_time(ToMillis(source.time));
}

// Nothing if the message is damaged.
inline std::optional<std::vector<Source>> RestoreSources(const proto::Sources& saved) {
  if (!SameSize(saved.seq(), saved.key(), saved.author(), saved.time())) return std::nullopt;
  std::vector<Source> sources;
  sources.reserve(saved.seq_size());
  for (int i = 0; i < saved.seq_size(); ++i)
    sources.push_back(
        {{saved.seq(i)}, {saved.key(i)}, {saved.author(i)}, FromMillis(saved.time(i))});
  return sources;
}

inline void SaveCore(const CoreClue& core, proto::Account::Core& saved) {
  saved.set_clue(core.clue.value);
  saved.set_term(core.term.value);
  saved.set_share(core.share);
  saved.set_usual(core.usual);
  saved.set_weight(core.weight);
}

void Reserve(std::size_t rows, auto*... columns) {
  (columns->Reserve(static_cast<int>(rows)), ...);
}

// Four bytes in one column, the first lowest.
constexpr std::uint32_t Pack(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
  return a | b << 8U | c << 16U | d << 24U;
}
constexpr std::array<std::uint8_t, 4> Unpack(std::uint32_t packed) {
  const auto byte = [packed](unsigned at) { return static_cast<std::uint8_t>(packed >> 8 * at); };
  return {byte(0), byte(1), byte(2), byte(3)};
}

// A hash map's entries by key, so that equal states are saved as equal bytes.
template <typename Map>
auto InOrder(const Map& map) {
  using Entry = std::pair<typename Map::key_type, typename Map::mapped_type>;
  std::vector<Entry> entries(map.begin(), map.end());
  std::ranges::sort(entries, {}, &Entry::first);
  return entries;
}

}  // namespace groundswell::detect
