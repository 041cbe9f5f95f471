#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/time.h"

namespace groundswell::store {

// The first byte of every key.
enum class Table : char {
  kMeta = 'm',           // name
  kCheckpoint = 'c',     // generation, piece
  kJournal = 'j',        // generation, and then as in Checkpoints::AddToJournal
  kLog = 'l',            // offset after the chunk
  kEvent = 'e',          // seq
  kSkipped = 's',        // the last seq before a restore; the value is the last that it skipped
  kAlert = 'a',          // alert id, seq
  kText = 'x',           // post key
  kTextByMark = 'y',     // a mark with its bits flipped, which for an author is the key; post key
  kFrame = 'f',          // time
  kPoint = 'p',          // topic, time
  kLineage = 'g',        // topic, time, kind, the other topic
  kLineageByTime = 'h',  // time, topic, kind
};

// A table and numbers. Keys sort as their numbers do.
class Key {
 public:
  template <typename... Parts>
  explicit Key(Table table, Parts... parts) : bytes_(1, static_cast<char>(table)) {
    (Append(parts), ...);
  }
  static Key FromBytes(std::string_view bytes) {
    Key key(Table::kMeta);
    key.bytes_ = bytes;
    return key;
  }

  // After every key that starts with this one.
  [[nodiscard]] Key End() const { return FromBytes(bytes_ + std::string(40, '\xFF')); }

  [[nodiscard]] Table table() const { return static_cast<Table>(bytes_.front()); }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] std::uint64_t Number(std::size_t index) const {
    std::uint64_t number = 0;
    for (const char byte : std::string_view(bytes_).substr(1 + index * 8, 8)) {
      number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
  }
  [[nodiscard]] Time TimeAt(std::size_t index) const {
    return FromMillis(static_cast<std::int64_t>(Number(index)));
  }

 private:
  void Append(std::uint64_t number) {
    for (int shift = 56; shift >= 0; shift -= 8) bytes_ += static_cast<char>(number >> shift);
  }
  void Append(Time time) {
    Append(static_cast<std::uint64_t>(std::max<std::int64_t>(ToMillis(time), 0)));
  }
  void Append(std::string_view name) { bytes_ += name; }

  std::string bytes_;
};

}  // namespace groundswell::store
