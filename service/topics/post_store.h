#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/ids.h"
#include "topics/shared/row.h"

namespace groundswell::proto {
class PostStore;
}

namespace groundswell::topics {

// A post, and how it is now counted in a word-topic table.
struct StoredPost {
  static constexpr std::size_t kTerms = 24;  // Any others stay where they were first counted.

  double age = 0;             // Of the fading, when it arrived.
  std::uint64_t counted = 0;  // Posts seen when `slots` was set: a later topic there is another.
  std::array<Slot, kMaxShortlist> slots{};
  PerTopic weights{};
  std::uint32_t size = 0;
  std::array<TermId, kTerms> terms;

  [[nodiscard]] std::span<const TermId> Terms() const { return {terms.data(), size}; }
};

// The latest posts. Beyond its capacity, the oldest is dropped.
class PostStore {
 public:
  explicit PostStore(std::size_t capacity) : capacity_(capacity) {}

  void Add(const StoredPost& post);
  // A post at random, the same for the same `draw` until the next Add. Requires one.
  [[nodiscard]] StoredPost& Pick(std::uint64_t draw);
  void ForgetTerms(std::span<const TermId> terms);  // Ascending.

  [[nodiscard]] std::size_t size() const { return posts_.size(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  void Save(proto::PostStore& saved) const;
  // False if it names a slot or a term that is not below these. Posts that do not fit are dropped.
  [[nodiscard]] bool Restore(const proto::PostStore& saved, std::size_t slots, std::size_t terms);

 private:
  std::size_t capacity_;
  std::vector<StoredPost> posts_;
  std::uint64_t added_ = 0;
};

}  // namespace groundswell::topics
