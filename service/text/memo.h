#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

namespace groundswell::text {

// Remembers answers of a slow function by the hash of its argument. A new answer pushes out the one
// that shares its place. Not thread-safe.
template <typename Answer, std::size_t kPlaces>
class Memo {
 public:
  // Null if it is not remembered.
  [[nodiscard]] const Answer* Find(std::uint64_t hash) const {
    const Entry& entry = entries_[hash % kPlaces];
    return entry.hash == hash ? &entry.answer : nullptr;
  }
  const Answer& Keep(std::uint64_t hash, const Answer& answer) {
    return (entries_[hash % kPlaces] = {hash, answer}).answer;
  }

 private:
  struct Entry {
    std::uint64_t hash = 0;
    Answer answer{};
  };

  std::vector<Entry> entries_{kPlaces};
};

}  // namespace groundswell::text
