#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/record.h"

namespace groundswell {

// One record as a feed gives it: bytes whose format is still to be told, or fields that are apart
// already, as a table's row has them.
using RawContent = std::variant<std::string_view, Parsed>;

struct RawRecord {
  static constexpr std::uint32_t kNoFields = ~0U;

  Offset offset;
  std::optional<Time> logged;  // When it entered the log. Files do not say.
  std::uint32_t begin = 0;     // In RawBatch::bytes.
  std::uint32_t size = 0;
  std::uint32_t fields = kNoFields;  // In RawBatch::fields.
};

// Consecutive records of one partition.
struct RawBatch {
  // A longer record is refused unread. A page of 500 X search results takes about 2 MiB.
  static constexpr std::size_t kLargestRecord = 4 << 20;

  // What a Parsed has besides its strings, which are the record's bytes, with the reason last.
  struct Fields {
    Fate fate = Fate::kAccepted;
    bool repost = false;
    std::optional<Time> time;
    std::array<std::uint32_t, kPostStrings.size()> sizes{};
  };

  PartitionId partition;
  std::string bytes;
  std::vector<RawRecord> records;
  std::vector<Fields> fields;

  // Both copy what they are given.
  void Append(Offset offset, std::optional<Time> logged, std::string_view record);
  void Append(Offset offset, std::optional<Time> logged, const Parsed& parsed);

  [[nodiscard]] std::string_view BytesOf(const RawRecord& record) const {
    return {bytes.data() + record.begin, record.size};
  }
  // The views are valid until `bytes` changes.
  [[nodiscard]] RawContent ContentOf(const RawRecord& record) const;

  // Large enough to be worth a hand-over between threads, and small enough for the cache.
  [[nodiscard]] bool full() const { return records.size() >= 2048 || bytes.size() >= (1 << 20); }
};

// Appends, but only until `record` is too large to be read.
void AppendBounded(std::string& record, std::string_view bytes);

// Appends a record of a file or a request, which has no log timestamp.
void Append(Offset offset, const RawContent& content, RawBatch& batch);

}  // namespace groundswell
